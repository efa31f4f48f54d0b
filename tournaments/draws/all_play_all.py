"""All play all, by the circle method."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache

from .format import Option
from .settle import settle
from .values import BYE, Field, Fixture, Flight, Outcome, State, TieBreak, Vacancy, fixture_key
from .values import gettext_noop as _

DOUBLE_ROUND = Option(_("Everybody meets twice"), False)
# Where all play all, equal wins make an equal Buchholz.
TIE_BREAKS = frozenset(TieBreak) - {TieBreak.BUCHHOLZ}


def schedule(entrants: Sequence[int], *, double: bool = False) -> list[list[tuple[int, int]]]:
    """The pairs of each round. In an odd field one player rests, which earns nothing."""
    circle: list[int | None] = [*entrants, *[None] * (len(entrants) % 2)]
    half = len(circle) // 2
    rounds = []
    for __ in range(len(circle) - 1):
        facing = zip(circle[:half], reversed(circle[half:]), strict=True)
        rounds.append([(a, b) for a, b in facing if a is not None and b is not None])
        circle = [circle[0], circle[-1], *circle[1:-1]]
    if double:
        rounds += [[(b, a) for a, b in pairs] for pairs in rounds]
    return rounds


def fixtures(
    field: Field,
    outcomes: Mapping[str, Outcome],
    rounds: Sequence[Sequence[tuple[int, int]]],
    *,
    any_order: bool = False,
    group: int = 0,
    offset: int = 0,
) -> list[Fixture]:
    """A match is ready once both its players are through their earlier ones.

    Each round's fixtures are numbered from `offset`, so that those of several groups differ.
    """
    busy: set[int] = set()
    found = []
    for number, pairs in enumerate(rounds, 1):
        for index, pair in enumerate(pairs, offset):
            fixture = _fixture(field, outcomes, group, number, index, pair)
            if fixture.state == State.READY and not any_order and fixture.key not in field.put_off:
                if busy.intersection(pair):
                    fixture.state = State.PENDING
                busy.update(pair)
            found.append(fixture)
    return found


def fixtures_of(
    field: Field, outcomes: Mapping[str, Outcome], entrants: Set[int], *, double: bool
) -> list[Fixture]:
    """These entrants' fixtures, as if in any order, and without those against other leavers.

    Whether such a one counts depends on that leaver's own results.
    """
    places = _places_of(tuple(field.entrants), frozenset(entrants), double)
    own = [_fixture(field, outcomes, 0, *place) for place in places]
    strike_early_leavers(field, own)
    others = set(field.left) - entrants
    return [fixture for fixture in own if others.isdisjoint(fixture.seats)]


# One ruling asks several times.
@lru_cache(maxsize=4)
def _places_of(
    everybody: tuple[int, ...], few: frozenset[int], double: bool
) -> tuple[tuple[int, int, tuple[int, int]], ...]:
    """The round, index and pair of each of their matches."""
    return tuple(
        (number, index, pair)
        for number, pairs in enumerate(schedule(everybody, double=double), 1)
        for index, pair in enumerate(pairs)
        if pair[0] in few or pair[1] in few
    )


def _fixture(
    field: Field,
    outcomes: Mapping[str, Outcome],
    group: int,
    number: int,
    index: int,
    pair: tuple[int, int],
) -> Fixture:
    flight = Flight.GROUP if group else Flight.MAIN
    key = fixture_key(flight, number, index)
    blank = Fixture(key, flight, number, index, pair, State.PENDING, group=group)
    return settle(blank, outcomes.get(key), field.left)


def strike_early_leavers(field: Field, matches: Sequence[Fixture]) -> set[int]:
    """Strike the results of those who left with under half their matches played, and name them.

    Otherwise the table would be decided by who had met them before they left.
    """
    struck = set()
    for leaver in field.leavers(Vacancy.PASSED_OVER):
        own = [fixture for fixture in matches if leaver in fixture.seats]
        if 2 * sum(fixture.state == State.PLAYED for fixture in own) < len(own):
            struck.add(leaver)
            for fixture in own:
                fixture.counts = False
                if not fixture.outcome:
                    fixture.state, fixture.winner = State.VOID, BYE
    return struck
