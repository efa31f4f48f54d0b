"""A first-round loser's second go, in a seat that would have been a bye."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from .graphs import Node, Seed
from .values import BYE, Field, Fixture, Flight, Layout, Outcome, ReEntry, Seat, State


def seated(
    field: Field, nodes: Sequence[Node], outcomes: Mapping[str, Outcome]
) -> tuple[list[Seat], tuple[ReEntry, ...]]:
    """Who is on each seed's line, and the re-entries that stand. One lapses with its loss."""
    seeds: list[Seat] = [BYE if seed is None else seed for seed in field.seeds]
    standing = []
    for each in field.re_entries:
        sources = next(node.sources for node in nodes if node.key == each.lost)
        players = tuple(seeds[source.number] for source in sources if isinstance(source, Seed))
        outcome = outcomes.get(each.lost)
        if outcome and outcome.players == players and _is_loss(outcome, each.entrant):
            seeds[each.seed] = each.entrant
            standing.append(each)
    return seeds, tuple(standing)


def losers(field: Field, layout: Layout, allowed: int) -> dict[int, Fixture]:
    """Those who have a re-entry left and a first-round loss to use it on, with that loss."""
    used = [each.entrant for each in layout.re_entries]
    return {
        player: fixture
        for fixture in first_round(layout)
        for player in fixture.players
        if fixture.outcome and _is_loss(fixture.outcome, player) and fixture.re_entered != player
        if player not in field.left and used.count(player) < allowed
    }


def other_half_first(layout: Layout, lost: Fixture, byes: Sequence[Fixture]) -> list[Fixture]:
    half = len(first_round(layout)) / 2
    return sorted(byes, key=lambda bye: (bye.index < half) == (lost.index < half))


def into(field: Field, entrant: int, lost: Fixture, seed: int) -> Field:
    return replace(field, re_entries=(*field.re_entries, ReEntry(entrant, lost.key, seed)))


def reseated(before: Layout, after: Layout) -> Iterator[Fixture]:
    """The fixtures of two players, as they were, that no longer have those two."""
    for old, new in zip(before.fixtures, after.fixtures, strict=True):
        if len(old.players) == 2 and old.seats != new.seats:
            yield old


def likely(field: Field, layout: Layout, allowed: int) -> list[int]:
    """The `losers` who have not played on in a lower flight, for as long as a bye is unused."""
    played = [each for each in layout.fixtures if each.state == State.PLAYED]
    if not _bye_holders(field, layout) - {player for f in played for player in f.players}:
        return []
    played_on = {player for f in played if f.flight != Flight.MAIN for player in f.players}
    return [each for each in losers(field, layout, allowed) if each not in played_on]


def _bye_holders(field: Field, layout: Layout) -> set[int]:
    return {f.players[0] for f in first_round(layout) if len(f.players) == 1} - set(field.left)


def to_hold(field: Field, layout: Layout, allowed: int, begun: Set[str]) -> set[str]:
    """The keys of the matches that a re-entry could still change, and that should wait for it."""
    opening = first_round(layout)
    playing = {player for f in layout.fixtures if f.key in begun for player in f.players}
    holders = _bye_holders(field, layout) - playing
    may_come = losers(field, layout, allowed) or not all(f.state.is_settled for f in opening)
    if not (holders and may_come):
        return set()
    return {
        fixture.key
        for fixture in layout.fixtures
        if fixture.state == State.READY and fixture.key not in begun
        if fixture.flight != Flight.MAIN or holders.intersection(fixture.players)
    }


def first_round(layout: Layout) -> list[Fixture]:
    return [each for each in layout.fixtures if (each.flight, each.round) == (Flight.MAIN, 1)]


def _is_loss(outcome: Outcome, entrant: int) -> bool:
    return entrant in outcome.players and outcome.winner not in (None, entrant)
