"""The FIBS rating formula."""

from math import sqrt

START = 1500.0
# Below this much experience a rating moves faster, and is shown as provisional.
SETTLED = 400


def chance(mine: float, theirs: float, length: int) -> float:
    """The chance that the first player wins a match of this length."""
    return 1 / (1 + 10 ** ((theirs - mine) * sqrt(length) / 2000))


def boost(experience: int) -> float:
    """K: 5 for a newcomer, falling to 1 as the lengths of their rated matches reach 400."""
    return max(1.0, 5 - experience / 100)


def stake(winner: float, loser: float, length: int, experience: int) -> float:
    """What a player of this experience gains as the winner, or gives up as the loser."""
    return 4 * boost(experience) * sqrt(length) * chance(loser, winner, length)
