"""Brackets as graphs. A node names where its two players come from, never who they are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from .values import FixtureSlot, Flight, fixture_key


@dataclass(frozen=True, slots=True)
class Seed:
    number: int
    """From 0, the top seed."""


@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    key: str
    unless_first: bool = False
    """Nobody, if this was the loser's first played match."""


@dataclass(frozen=True, slots=True)
class FirstLoserFrom:
    """Whoever starts at this first-round node and loses the first match that they play."""

    key: str


Source = Seed | WinnerOf | LoserOf | FirstLoserFrom


@dataclass(frozen=True)
class Node:
    flight: Flight
    round: int
    index: int
    sources: tuple[Source, Source]
    replay_of: str | None = None
    """Played only if the second seat wins that node."""

    @cached_property
    def key(self) -> str:
        return fixture_key(self.flight, self.round, self.index)


def bracket_size(entrants: int) -> int:
    return max(2, 1 << (entrants - 1).bit_length())


def seed_lines(size: int) -> list[int]:
    """The seed on each line from the top, such that the best meet last and get the byes."""
    lines = [0]
    while len(lines) < size:
        worst = 2 * len(lines) - 1
        lines = [seed for line in lines for seed in (line, worst - line)]
    return lines


class Tree:
    """A knockout that takes in batches of players, largest first, as its field thins."""

    def __init__(self, flight: Flight, batches: Sequence[Sequence[Source]]) -> None:
        self.flight = flight
        self.rounds: list[list[Node]] = []
        pool = list(batches[0])
        for number, batch in enumerate(batches[1:]):
            pool = self._thin(pool, len(batch))
            pool = self._play(zip(pool, _crossed(batch, number), strict=True))
        self.winner = self._thin(pool, 1)[0]

    @property
    def nodes(self) -> list[Node]:
        return [node for nodes in self.rounds for node in nodes]

    def losers(self, *, unless_first: bool = False) -> list[list[Source]]:
        return [[LoserOf(node.key, unless_first) for node in nodes] for nodes in self.rounds]

    def _thin(self, pool: list[Source], size: int) -> list[Source]:
        while len(pool) > size:
            pool = self._play(zip(pool[::2], pool[1::2], strict=True))
        return pool

    def _play(self, pairs: Iterable[tuple[Source, Source]]) -> list[Source]:
        number = len(self.rounds) + 1
        self.rounds.append([Node(self.flight, number, i, pair) for i, pair in enumerate(pairs)])
        return [WinnerOf(node.key) for node in self.rounds[-1]]


# The top three bits that each successive batch flips in its members' positions.
_CROSSINGS = (0b111, 0b011, 0b100, 0b000)


def _crossed(batch: Sequence[Source], number: int) -> list[Source]:
    """Send a batch to a part of the flight that holds neither its victims nor the last batch."""
    mask = _CROSSINGS[number % len(_CROSSINGS)] * len(batch) // 8
    return [batch[position ^ mask] for position in range(len(batch))]


def swapped(nodes: list[Node], swaps: Iterable[tuple[FixtureSlot, FixtureSlot]]) -> list[Node]:
    sources = {node.key: list(node.sources) for node in nodes}
    for (key, side), (other, other_side) in swaps:
        sources[key][side], sources[other][other_side] = (
            sources[other][other_side],
            sources[key][side],
        )
    return [replace(n, sources=(sources[n.key][0], sources[n.key][1])) for n in nodes]


class Onward(NamedTuple):
    """A seat that a node's winner or loser takes."""

    node: Node
    side: int

    @property
    def is_the_winners(self) -> bool:
        return isinstance(self.node.sources[self.side], WinnerOf)

    @property
    def opposite(self) -> Source:
        return self.node.sources[1 - self.side]


class Sequel(NamedTuple):
    """All that a node's being played does, if its players have no byes ahead of them."""

    seats: list[Onward]
    needs_earlier_matches: bool
    """It does more, or less, if it is either player's first match."""


def sequels(nodes: Sequence[Node]) -> dict[str, Sequel]:
    """By key. A final has none."""
    seats = defaultdict(list)
    for node in nodes:
        for side, source in enumerate(node.sources):
            if not isinstance(source, Seed):
                seats[source.key].append(Onward(node, side))
    sources = [source for node in nodes for source in node.sources]
    follows_firsts = any(isinstance(source, FirstLoserFrom) for source in sources)
    unless_first = {each.key for each in sources if isinstance(each, LoserOf) and each.unless_first}
    found = {}
    for node in nodes:
        if (own := seats[node.key]) and not any(seat.node.replay_of for seat in own):
            is_opening = all(isinstance(source, Seed) for source in node.sources)
            needs_earlier = node.key in unless_first or (follows_firsts and not is_opening)
            found[node.key] = Sequel(own, needs_earlier)
    return found
