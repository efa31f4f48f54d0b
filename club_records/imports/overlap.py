"""Which rows of a sheet of results the club has already.

A row has the day, the length and the players of a stored result either because the sheet repeats
it, or because the two played again. The rest of the sheet usually shows which.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import islice, pairwise, product
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from club_records.models import Batch, ImportedResult
from clubs.models import Club
from clubs.sheets import PastResult
from games.engine import Ending
from games.models import Result
from games.models.matches import noon_of

from .matching import Matcher
from .plans import NEW, Plan, Question

SAME = "same"
_ASKED_ONE_BY_ONE = 10
_THIN_EVIDENCE = 2
_MOST_COMPARED = 20


class _Details(NamedTuple):
    event: str
    loser_points: int | None

    def agree(self, other: "_Details") -> bool:
        """What only one of them says is no disagreement."""
        pairs = zip(self, other, strict=True)
        return all(a == b or a in ("", None) or b in ("", None) for a, b in pairs)


class _Stored(NamedTuple):
    match: str
    source: int | str | None
    """The batch or the event that it came from."""
    row: int | None


_Key = tuple[date, int, int, int]
"""The day, the length, the winner and the loser."""
Pairs = dict[int, _Stored]
"""By the number of a row."""


def rows_already_here(
    club: Club, plan: Plan, matcher: Matcher, rows: Sequence[PastResult], own: Batch | None
) -> set[int]:
    """Their numbers. The results of `own`, which is the batch being stored, are left aside."""
    if not rows:
        return set()
    record = _Record(club, matcher, rows, own)
    agreeing = record.take(lambda a, b: a == b) | record.take(_Details.agree)
    if agreeing and (suspects := record.renamed()):
        for name, player in suspects.items():
            matcher.ask_if_renamed(name, player)
        agreeing |= record.take(_Details.agree)
    has_whole_source = record.has_whole_source()
    differing = record.take(lambda a, b: True)
    if not (has_whole_source or _repeats(rows, agreeing, differing)):
        return _asked(plan, [row for row in rows if row.row in agreeing], "")
    doubtful = differing | record.take(lambda a, b: True, reverse=True)
    # No sheet is known to have had a friendly, so its like is pointed out as well.
    is_thin = len(agreeing) <= _THIN_EVIDENCE
    likely = {number for number, stored in agreeing.items() if is_thin or not stored.source}
    same = (agreeing.keys() - likely) | _asked(plan, [r for r in rows if r.row in likely], SAME)
    return same | _asked(plan, [row for row in rows if row.row in doubtful], "", differ=True)


def _repeats(rows: Sequence[PastResult], agreeing: Pairs, differing: Pairs) -> bool:
    """Whether rows match on several days, or side by side, as rematches would hardly do."""
    days = {row.day for row in rows if row.row in agreeing or row.row in differing}
    neighbours = ((agreeing.get(one.row), agreeing.get(other.row)) for one, other in pairwise(rows))
    return len(days) > 1 or any(
        a and b and a.row and b.row and a.source == b.source and abs(a.row - b.row) == 1
        for a, b in neighbours
    )


def _asked(plan: Plan, rows: list[PastResult], usual: str, *, differ: bool = False) -> set[int]:
    """Those of the rows that are not rematches, by the director's word."""
    options = {SAME: _("The same match: leave it as it is"), NEW: _("Another match: add it")}
    if len(rows) > _ASKED_ONE_BY_ONE:
        text = _(
            "%(count)s rows, from row %(first)s on, have the day, the players and the length of "
            "results that the club has, though perhaps another winner, score or event."
        ) % {"count": len(rows), "first": rows[0].row}
        options = {SAME: _("The same matches: leave them"), NEW: _("Other matches: add them")}
        answer = plan.ask(Question(f"again-from-{rows[0].row}", text, options, usual))
        return set() if answer == NEW else {row.row for row in rows}
    if differ:
        text = _(
            "Row %(row)s: the club has a match of %(winner)s and %(loser)s on %(day)s, "
            "with another winner, score or event."
        )
    else:
        text = _("Row %(row)s: the club already has %(winner)s beating %(loser)s on %(day)s.")
    same = set()
    for row in rows:
        day = date_format(row.day, _("j M Y"))
        words = {"row": row.row, "winner": row.winner, "loser": row.loser, "day": day}
        if plan.ask(Question(f"again-{row.row}", text % words, options, usual)) != NEW:
            same.add(row.row)
    return same


class _Record:
    """The club's results on the sheet's days, each of which at most one row can take."""

    def __init__(
        self, club: Club, matcher: Matcher, rows: Sequence[PastResult], own: Batch | None
    ) -> None:
        self.club, self.matcher, self.rows = club, matcher, rows
        self.taken: set[str] = set()
        self.paired: set[int] = set()
        # By source: the matches that a row could have taken, where several sources have its like.
        self.echoed: dict[int | str | None, set[str]] = defaultdict(set)
        self.unbatched: Counter[int | str] = Counter()
        # As first stored and as corrected, since a sheet may or may not have been mended too.
        self.first: dict[_Key, dict[_Details, deque[_Stored]]] = {}
        self.later: dict[_Key, dict[_Details, deque[_Stored]]] = {}
        for revision, key, details, stored in self._load(own):
            index = self.first if revision == 1 else self.later
            index.setdefault(key, defaultdict(deque))[details].append(stored)
            if revision == 1 and isinstance(stored.source, str):
                self.unbatched[stored.source] += 1

    def has_whole_source(self) -> bool:
        """Whether the rows that have been paired hold all of some batch or event."""
        counts = ImportedResult.objects.filter(batch__club=self.club).values_list("batch")
        sizes = self.unbatched + Counter(dict(counts.annotate(Count("pk"))))
        return any(len(self.echoed.get(source, ())) == size for source, size in sizes.items())

    def take(self, fits: Callable[[_Details, _Details], bool], *, reverse: bool = False) -> Pairs:
        found: Pairs = {}
        for index in filter(None, (self.first, self.later)):
            for row in self.rows:
                if row.row in self.paired:
                    continue
                names = (row.loser, row.winner) if reverse else (row.winner, row.loser)
                for pair in product(*map(self.matcher.ever_named, names)):
                    groups = index.get((row.day, row.length, pair[0], pair[1]))
                    if groups and (stored := self._take_one(groups, row, fits)):
                        found[row.row] = stored
                        self.paired.add(row.row)
                        break
        return found

    def renamed(self) -> dict[str, int]:
        """New names that stand just where a player whom the sheet never names stands on record.

        That is how it looks when somebody was renamed in the sheet, and not here.
        """
        ever_named = self.matcher.ever_named
        named = {
            pk for row in self.rows for name in (row.winner, row.loser) for pk in ever_named(name)
        }
        places: dict[tuple[object, ...], set[int]] = defaultdict(set)
        for day, length, winner, loser in (key for key in self.first if self.first[key]):
            pair = winner, loser
            for side in (side for side in (0, 1) if pair[side] not in named):
                places[day, length, side, pair[1 - side]].add(pair[side])
        last = max(row.day for row in self.rows if row.row in self.paired)
        fits: dict[str, Counter[int]] = defaultdict(Counter)
        misses: Counter[str] = Counter()
        for row in self.rows if places else ():
            for side, (name, other) in enumerate(
                [(row.winner, row.loser), (row.loser, row.winner)]
            ):
                if not ever_named(name) and (opponents := ever_named(other)):
                    found = places.get((row.day, row.length, side, opponents[0]), ())
                    fits[name].update(found)
                    misses[name] += not found and row.day < last
        best = {name: counts.most_common(1)[0] for name, counts in fits.items() if counts}
        return {name: pk for name, (pk, count) in best.items() if count > misses[name]}

    def _take_one(
        self,
        groups: dict[_Details, deque[_Stored]],
        row: PastResult,
        fits: Callable[[_Details, _Details], bool],
    ) -> _Stored | None:
        own = _Details(row.event[:200].casefold(), row.score[1] if row.score else None)
        for details in dict.fromkeys([own, *islice(groups, _MOST_COMPARED)]):
            while details in groups and fits(own, details):
                alike = islice(groups[details], _MOST_COMPARED)
                fresh = [each for each in alike if each.match not in self.echoed[each.source]]
                for source, match in {each.source: each.match for each in fresh[::-1]}.items():
                    self.echoed[source].add(match)
                stored = groups[details].popleft()
                if not groups[details]:
                    del groups[details]
                if stored.match not in self.taken:
                    self.taken.add(stored.match)
                    return stored
        return None

    def _load(self, own: Batch | None) -> Iterator[tuple[int, _Key, _Details, _Stored]]:
        days, margin = [row.day for row in self.rows], timedelta(hours=36)
        span = noon_of(min(days)) - margin, noon_of(min(max(days), timezone.localdate())) + margin
        results = Result.objects.filter(club=self.club, played_at__range=span)
        results = results.exclude(winner=None).exclude(ending=Ending.FORFEIT).order_by("pk")
        of_match = ("time_zone", "event_name", "event_url", "sheet_row__batch", "sheet_row__row")
        columns = ("match", "revision", "played_at", "length", "winner", "loser", "score")
        for each in results.values_list(*columns, *(f"match__{n}" for n in of_match)).iterator():
            match, revision, at, length, winner, loser, score, zone, event, url, batch, row = each
            if own and batch == own.pk:
                continue
            day = timezone.localdate(at, ZoneInfo(zone) if zone else None)
            # Imports from before there were batches count as one.
            source = batch or url or ("" if at == noon_of(day) else None)
            details = _Details(event.casefold(), min(score) if score else None)
            yield revision, (day, length, winner, loser), details, _Stored(match, source, row)
