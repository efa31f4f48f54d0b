"""A pairing played as a series of matches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Tally:
    score: tuple[int, int]
    """Matches won, or UBC points."""
    winner: int | None
    """The side that has won the series, if one has."""
    counted: int
    """How many of the matches it took. A correction can leave later ones over."""


class Rated(NamedTuple):
    """A player's performance rating in one match, and how many decisions it comes from."""

    pr: float
    decisions: int


class Played(NamedTuple):
    winner: int
    ratings: Sequence[Rated] = ()
    """Both sides', or none if the match could not be analysed."""


def tally(winners: Iterable[int], best_of: int) -> Tally:
    """Count the winning side (0 or 1) of each match in turn, until one has a majority."""
    wins = [0, 0]
    for side in winners:
        wins[side] += 1
        if wins[side] > best_of // 2:
            return Tally((wins[0], wins[1]), side, sum(wins))
    return Tally((wins[0], wins[1]), None, sum(wins))


def ubc_tally(matches: Sequence[Played], count: int, *, eliminates: bool) -> Tally:
    """A point for each win and one for each lower PR, over an odd `count` of matches.

    In a table every match is played, and the points are what counts. Where the series
    `eliminates`, it stops once a lead cannot be caught, and a tie goes to the lower PR overall.
    """
    matches, points = matches[:count], [0, 0]
    for number, match in enumerate(matches, 1):
        points[match.winner] += 1
        for side in _lowest([rated.pr for rated in match.ratings]):
            points[side] += 1
        if eliminates and abs(points[0] - points[1]) > 2 * (count - number):
            return Tally((points[0], points[1]), int(points[1] > points[0]), number)
    winner = None
    if len(matches) == count:
        sides = zip(*(match.ratings for match in matches if match.ratings), strict=True)
        better = _lowest([pooled(own) for own in sides]) if eliminates else []
        winner = better[0] if len(better) == 1 else tally([m.winner for m in matches], count).winner
    return Tally((points[0], points[1]), winner, len(matches))


def pooled(ratings: Sequence[Rated]) -> float:
    """The PR of several matches: all that was lost over all the decisions, not a mean of means."""
    return sum(pr * decisions for pr, decisions in ratings) / sum(r.decisions for r in ratings)


def _lowest(prs: Sequence[float]) -> list[int]:
    rounded = [round(pr, 3) for pr in prs]
    return [side for side, pr in enumerate(rounded) if pr == min(rounded)]
