"""An event's fixtures, laid out and indexed once for each of its versions."""

from collections import Counter, defaultdict
from copy import copy
from functools import cached_property

from common.latest import LatestValues
from tournaments.draws import BYE, Fixture, Flight, State
from tournaments.models import Tournament
from tournaments.services.state import Snapshot, snapshot
from tournaments.settings import settings_version
from tournaments.terms import Terms

_LETTERS = {Flight.MAIN: "M", Flight.CONSOLATION: "C", Flight.SECOND: "S", Flight.LAST_CHANCE: "L"}


class Fixtures:
    """All readers share this, so it holds no names, no words and nothing of a match in play."""

    def __init__(self, seen: Snapshot) -> None:
        self.seen = seen

    @cached_property
    def all(self) -> list[Fixture]:
        """Every one that has a player, or will have."""
        if len(self.seen.field.entrants) < 2:
            return []
        seated = [each for each in self.seen.layout.fixtures if each.seats != (BYE, BYE)]
        if self.seen.tournament.layout_due:  # It may just have started, and be stored in part.
            return [each for each in seated if each.key in self.seen.rows]
        return seated

    @cached_property
    def with_boards(self) -> list[Fixture]:
        """As `all`, with each match between teams followed by its boards."""
        boards = self.seen.boards
        return (
            [f for each in self.all for f in (each, *boards.get(each.key, ()))]
            if boards
            else self.all
        )

    @cached_property
    def by_key(self) -> dict[str, Fixture]:
        return {fixture.key: fixture for fixture in self.seen.layout.fixtures}

    @cached_property
    def by_id(self) -> dict[int, Fixture]:
        rows = self.seen.rows
        return {rows[each.key].id: each for each in self.with_boards if each.key in rows}

    @cached_property
    def by_entrant(self) -> dict[int, list[Fixture]]:
        found = defaultdict(list)
        for fixture in self.with_boards:
            for entrant in fixture.players:
                found[entrant].append(fixture)
        return dict(found)

    @cached_property
    def by_round(self) -> dict[int, list[Fixture]]:
        """Those outside any bracket. A ladder or an arena has none to show."""
        found = defaultdict(list)
        for fixture in () if self.seen.spec.pairing_name else self.all:
            if not self.seen.spec.is_knockout(fixture.flight):
                found[fixture.round].append(fixture)
        return dict(sorted(found.items()))

    @cached_property
    def playable(self) -> list[Fixture]:
        ready = (fixture for fixture in self.by_id.values() if fixture.state == State.READY)
        has_boards = self.seen.tournament.has_boards
        return [fixture for fixture in ready if fixture.board or not has_boards]

    @cached_property
    def lining_up(self) -> list[Fixture]:
        """Matches between teams that wait for a line-up."""
        ready = (fixture for fixture in self.all if fixture.state == State.READY)
        return [fixture for fixture in ready if self.seen.rows[fixture.key].line_ups_due]

    @cached_property
    def under_way(self) -> list[Fixture]:
        """Those with a match open or a result reported, and those that are overdue."""
        rows, legs = self.seen.rows, self.seen.legs
        return [
            fixture
            for pk, fixture in self.by_id.items()
            if rows[fixture.key].reported_by is not None
            or rows[fixture.key].overdue
            or (pk in legs and not legs[pk][-1].receipt_id)
        ]

    @cached_property
    def decided(self) -> list[Fixture]:
        """Those played or forfeited, the latest result first."""
        legs, over = self.seen.legs, (State.PLAYED, State.FORFEIT)
        ids = [pk for pk, fixture in self.by_id.items() if fixture.state in over]
        ids.sort(key=lambda pk: (legs[pk][-1].receipt_id or 0) if pk in legs else 0)
        return [self.by_id[pk] for pk in reversed(ids)]

    def terms(self, fixture: Fixture) -> Terms:
        if row := self.seen.rows.get(fixture.key):
            return Terms(row.length, row.clock, row.best_of)
        return self.seen.schedule.terms(fixture.flight, fixture.round)

    @cached_property
    def round_terms(self) -> dict[tuple[Flight, int], Terms]:
        """What most of each round's matches are played to."""
        counts: dict[tuple[Flight, int], Counter[Terms]] = defaultdict(Counter)
        for fixture in self.seen.layout.fixtures:
            counts[fixture.flight, fixture.round][self.terms(fixture)] += BYE not in fixture.seats
        return {key: terms.most_common(1)[0][0] for key, terms in counts.items()}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """Such as M9 and C3. Byes are counted, so that no number ever changes."""
        counts: Counter[str] = Counter()
        found = {}
        for fixture in self.seen.layout.fixtures:
            if self.seen.spec.is_knockout(fixture.flight):
                counts[letter := _LETTERS.get(fixture.flight, "F")] += 1
                found[fixture.key] = f"{letter}{counts[letter]}"
        return found


# About a kilobyte for each. The largest event, a double round robin, has 65,280.
_started: LatestValues[Fixtures] = LatestValues(70_000, lambda kept: 10 + len(kept.with_boards))


def fixtures_kept() -> int:
    return _started.size


def fixtures_of(tournament: Tournament) -> Fixtures:
    """For an event that has started."""
    version = tournament.stamp, settings_version(tournament)
    return _started.get(tournament.pk, version, lambda: Fixtures(snapshot(copy(tournament))))
