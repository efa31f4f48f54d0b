"""Seat a bracket graph from its seeds and outcomes, and place everybody in it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .graphs import FirstLoserFrom, LoserOf, Node, Seed, Source, WinnerOf
from .settle import settle
from .standings import Record, places, records, without_a_winner
from .values import BYE, UNDECIDED, Field, Fixture, Flight, Outcome, ReEntry, Seat, Standing, State


def resolve(
    nodes: Sequence[Node],
    seeds: Sequence[Seat],
    outcomes: Mapping[str, Outcome],
    left: tuple[int, ...],
    re_entries: Sequence[ReEntry] = (),
) -> list[Fixture]:
    return _Resolver(nodes, seeds, outcomes, left).run(re_entries)


class _Resolver:
    def __init__(
        self,
        nodes: Sequence[Node],
        seeds: Sequence[Seat],
        outcomes: Mapping[str, Outcome],
        left: tuple[int, ...],
    ) -> None:
        self.nodes, self.seeds, self.outcomes, self.left = nodes, seeds, outcomes, left
        self.done: dict[str, Fixture] = {}
        self.first_played: dict[int, str] = {}
        self.onward = {
            source.key: node.key
            for node in nodes
            for source in node.sources
            if isinstance(source, WinnerOf)
        }
        self.last_outcome = {
            player: position
            for position, node in enumerate(nodes)
            if node.key in outcomes
            for player in outcomes[node.key].players
        }

    def run(self, re_entries: Sequence[ReEntry]) -> list[Fixture]:
        re_entered = {each.lost: each.entrant for each in re_entries}
        for position, node in enumerate(self.nodes):
            fixture = self.done[node.key] = self._fixture(node, position)
            if node.key in re_entered:
                fixture.re_entered, fixture.loser = re_entered[node.key], BYE
            if fixture.state == State.PLAYED:
                for player in set(fixture.players) - {fixture.re_entered}:
                    self.first_played.setdefault(player, node.key)
        return list(self.done.values())

    def _fixture(self, node: Node, position: int) -> Fixture:
        one, two = node.sources
        fixture = Fixture(
            node.key,
            node.flight,
            node.round,
            node.index,
            (self._seat(one, position), self._seat(two, position)),
            State.PENDING,
            winners_of=(_key_if(one, WinnerOf), _key_if(two, WinnerOf)),
            losers_of=(_key_if(one, LoserOf), _key_if(two, LoserOf)),
        )
        if node.replay_of:
            final = self.done[node.replay_of]
            if final.state.is_settled and (final.winner == final.seats[0] or BYE in fixture.seats):
                return replace(fixture, seats=(BYE, BYE), state=State.VOID, winner=BYE, loser=BYE)
        return settle(fixture, self.outcomes.get(node.key), self.left)

    def _seat(self, source: Source, position: int) -> Seat:
        if isinstance(source, Seed):
            return self.seeds[source.number]
        if isinstance(source, WinnerOf):
            return self.done[source.key].winner
        if isinstance(source, FirstLoserFrom):
            seat = self._first_loser(source.key)
        else:
            seat = self.done[source.key].loser
        if not isinstance(seat, int):
            return seat
        if seat in self.left and self.last_outcome.get(seat, -1) < position:
            return BYE
        if isinstance(source, LoserOf) and source.unless_first:
            return BYE if self.first_played.get(seat, source.key) == source.key else seat
        return seat

    def _first_loser(self, key: str) -> Seat:
        """Follow a player through byes and walkovers to their first real match."""
        followed: Seat | None = None
        while key in self.onward:
            fixture = self.done[key]
            if fixture.state == State.PLAYED:
                return fixture.loser if followed in (None, fixture.loser) else BYE
            if fixture.winner is UNDECIDED:
                return UNDECIDED
            if followed not in (None, fixture.winner) or fixture.winner is BYE:
                return BYE
            followed, key = fixture.winner, self.onward[key]
        return BYE


def _key_if(source: Source, kind: type[WinnerOf | LoserOf]) -> str | None:
    return source.key if isinstance(source, kind) else None


_FLIGHT_RANK = {
    Flight.FINAL: 0,
    Flight.THIRD_PLACE: 2,
    Flight.MAIN: 3,
    Flight.CONSOLATION: 4,
    Flight.SECOND: 4,
    Flight.LAST_CHANCE: 5,
}
_MAIN_FINAL_RANK = 1
STILL_IN = (-1, 0, 0)
_NEVER_PLAYED = (6, 0, 0)
_UNDER_WAY = -1000
"""In place of a round, for somebody who is still in a lower flight."""

Depth = tuple[int, int, int]
"""How far somebody got. Smaller is further."""


def depths(fixtures: Sequence[Fixture], left: tuple[int, ...]) -> dict[int, Depth]:
    """Each player's depth: the flight and round where their event ended, and if they won it."""
    # Somebody who leaves or is absent is placed as if they had lost all that they had left.
    drop = {key: f for f in fixtures if f.flight != Flight.FINAL for key in f.losers_of if key}
    main_rounds = max(f.round for f in fixtures if f.flight == Flight.MAIN)
    last = {player: f for f in fixtures for player in f.players if player != f.re_entered}
    played = {player for f in fixtures if f.state == State.PLAYED for player in f.players}
    finalists = deciding_fixture(fixtures).players
    found = {}
    for player, fixture in last.items():
        won = fixture.winner == player
        if not fixture.state.is_settled and player not in left:
            is_main = fixture.flight == Flight.MAIN
            found[player] = STILL_IN if is_main else (_FLIGHT_RANK[fixture.flight], _UNDER_WAY, 0)
        elif not won and player not in played and player not in finalists:
            found[player] = _NEVER_PLAYED
        else:
            end = fixture
            while not won and end.key in drop:
                end = drop[end.key]
            is_final = end.flight == Flight.MAIN and end.round == main_rounds
            rank = _MAIN_FINAL_RANK if is_final else _FLIGHT_RANK[end.flight]
            found[player] = (rank, -end.round, not won)
    return found


def deciding_fixture(fixtures: Sequence[Fixture]) -> Fixture:
    """The fixture whose winner is the champion."""
    finals = [f for f in fixtures if f.flight == Flight.FINAL and f.state != State.VOID]
    return (finals or [f for f in fixtures if f.flight == Flight.MAIN])[-1]


def title_holder(field: Field, final: Fixture) -> int | None:
    """A final's winner, or if they are disqualified its loser. Nobody wins one by staying away."""
    if not final.state.is_settled or not isinstance(final.winner, int):
        return None
    if final.state == State.PLAYED:
        candidates = [final.winner, final.loser]
    else:
        candidates = [] if final.winner in field.left else [final.winner]
    return next((c for c in candidates if isinstance(c, int) and c not in field.disqualified), None)


def flight_winners(field: Field, bracket: Sequence[Fixture]) -> dict[Flight, int]:
    """The champion, and the winner of each lower flight in which a match was played."""
    contested = {fixture.flight for fixture in bracket if fixture.state == State.PLAYED}
    lower = contested & {Flight.CONSOLATION, Flight.LAST_CHANCE}
    finals = {Flight.MAIN: deciding_fixture(bracket)}
    finals |= {fixture.flight: fixture for fixture in bracket if fixture.flight in lower}
    holders = {flight: title_holder(field, final) for flight, final in finals.items()}
    return {flight: holder for flight, holder in holders.items() if holder is not None}


def standings(
    field: Field,
    bracket: Sequence[Fixture],
    earlier: Sequence[Fixture] = (),
    unqualified: Mapping[int, Depth] | None = None,
) -> tuple[Standing, ...]:
    """Overall places. Those who went out in the same round share one."""
    depth = {**(unqualified or {}), **depths(bracket, field.left)}
    record = records(field.entrants, [*earlier, *bracket])
    keys = {entrant: (entrant in field.disqualified, depth[entrant]) for entrant in record}
    rows = tuple(
        _standing(record[entrant], entrant, place, depth[entrant])
        for entrant, place in places(keys)
    )
    return rows if title_holder(field, deciding_fixture(bracket)) else without_a_winner(rows)


def _standing(record: Record, entrant: int, place: int, depth: Depth) -> Standing:
    # A bye in a bracket is not a win: it only moves a name along.
    wins = record.wins - record.byes
    still_in = depth == STILL_IN or depth[1] == _UNDER_WAY
    return Standing(
        entrant,
        place,
        wins,
        record.losses,
        score=wins,
        still_in=still_in,
        played=record.played,
        draws=record.draws,
    )
