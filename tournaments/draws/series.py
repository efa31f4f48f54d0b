"""A pairing played as the best of several matches."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    wins: tuple[int, int]
    winner: int | None
    """The side that has won the series, if one has."""
    counted: int
    """How many of the matches it took. A correction can leave later ones over."""


def tally(winners: Iterable[int], best_of: int) -> Tally:
    """Count the winning side (0 or 1) of each match in turn, until one has a majority."""
    wins = [0, 0]
    for side in winners:
        wins[side] += 1
        if wins[side] > best_of // 2:
            return Tally((wins[0], wins[1]), side, sum(wins))
    return Tally((wins[0], wins[1]), None, sum(wins))
