"""A club's records: the most wins, the longest streak and the like."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nlargest

from django.db.models import F, Max
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from ratings.models import RatingChange
from ratings.standings import counted_results

_HOLDERS = 3
_ENOUGH_MATCHES = 20


@dataclass(frozen=True)
class Record:
    title: str
    holders: list[tuple[Player, int]]
    """The best few, each with their figure."""
    unit: str = ""


def records_of(club: Club, titles: Mapping[int, int]) -> list[Record]:
    """`titles` says how many events each player has won, by their id."""
    wins, matches, streak, longest = (Counter[int]() for __ in range(4))
    for winner, loser in counted_results(club.pk).values_list("winner", "loser"):
        wins[winner] += 1
        matches.update((winner, loser))
        streak[winner], streak[loser] = streak[winner] + 1, 0
        longest[winner] = max(longest[winner], streak[winner])
    changes = RatingChange.objects.filter(club=club, history=False, won=True)
    peaks = changes.values_list("player").annotate(peak=Max(F("before") + F("change")))
    shares = {pk: 100 * wins[pk] / n for pk, n in matches.items() if n >= _ENOUGH_MATCHES}
    best_share = _("Most often winning, of %(count)s matches or more") % {"count": _ENOUGH_MATCHES}
    tables: list[tuple[str, Mapping[int, float], str]] = [
        (_("Most titles"), titles, ""),
        (_("Most wins"), wins, ""),
        (_("Longest winning streak"), longest, ""),
        (_("Highest rating reached"), dict(peaks), ""),
        (_("Most matches"), matches, ""),
        (best_share, shares, "%"),
    ]
    best = [nlargest(_HOLDERS, figures, key=figures.__getitem__) for __, figures, __ in tables]
    players = Player.objects.in_bulk({pk for ids in best for pk in ids})
    return [
        Record(title, [(players[pk], round(figures[pk])) for pk in ids], unit)
        for (title, figures, unit), ids in zip(tables, best, strict=True)
        if ids
    ]
