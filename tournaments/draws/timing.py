"""How long the rest of an event will take."""

from collections import defaultdict
from collections.abc import Callable

from .format import Format
from .values import BYE, UNDECIDED, Field, Fixture, Flight, Layout

_SLOWEST_OF_A_ROUND = 1.25
"""A Swiss round lasts as long as its slowest match."""


def minutes_left(
    format_: Format,
    field: Field,
    layout: Layout,
    fixture_minutes: Callable[[Fixture], float],
    round_minutes: Callable[[int], float],
) -> float:
    """The longest chain of unplayed matches, if each starts as soon as its players are free."""
    ends: dict[str | None, float] = defaultdict(float)
    free: dict[int, float] = defaultdict(float)
    groups_end = 0.0
    for fixture in layout.fixtures:
        if fixture.state.is_settled:
            continue
        waits = [ends[key] for key in (*fixture.winners_of, *fixture.losers_of)]
        waits += [free[player] for player in fixture.players]
        if UNDECIDED in fixture.seats:
            waits.append(groups_end)
        end = ends[fixture.key] = max(waits) + (
            0 if BYE in fixture.seats else fixture_minutes(fixture)
        )
        free.update(dict.fromkeys(fixture.players, end))
        if fixture.flight == Flight.GROUP:
            groups_end = max(groups_end, end)
    paired = len(field.rounds)
    to_pair = 0 if layout.finished else format_.rounds_to_pair(field, layout)
    later = range(paired + 1, paired + 1 + to_pair)
    return max(ends.values(), default=0) + _SLOWEST_OF_A_ROUND * sum(map(round_minutes, later))


def periods(format_: Format, layout: Layout) -> dict[tuple[str, int], int]:
    """For each flight and round, how many rounds in a row it takes to reach its end."""
    found: dict[tuple[str, int], int] = {}
    rounds = {fixture.key: (fixture.flight, fixture.round) for fixture in layout.fixtures}
    groups = max((each.round for each in layout.fixtures if each.flight == Flight.GROUP), default=0)
    byes = any(BYE in f.seats for f in layout.fixtures if rounds[f.key] == (Flight.MAIN, 1))
    for fixture in layout.fixtures:
        own, after = rounds[fixture.key], [fixture.round - 1]
        if format_.is_knockout(fixture.flight):
            feeders = [key for key in (*fixture.winners_of, *fixture.losers_of) if key]
            after += [found[rounds[key]] for key in feeders]
            after.append(found.get((fixture.flight, fixture.round - 1), groups))
            if not feeders and fixture.flight != Flight.MAIN:
                # It is for those who lose their first match, which after a bye is in round two.
                after.append(1 + byes)
        found[own] = max(found.get(own, 0), 1 + max(after))
    return found
