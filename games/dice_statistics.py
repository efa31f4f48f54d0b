"""The rolls that were really dealt, beside what chance expects."""

from dataclasses import dataclass
from math import exp, factorial

from accounts.models import Player
from games.models import RollTally

# A chi-squared test wants five of each outcome expected, and a double comes once in 36.
ENOUGH_ROLLS = 180


@dataclass(frozen=True)
class Count:
    label: str
    seen: int
    chance: float
    out_of: int

    @property
    def expected(self) -> float:
        return self.chance * self.out_of

    @property
    def percent(self) -> float:
        return 100 * self.seen / self.out_of

    @property
    def expected_percent(self) -> float:
        return 100 * self.chance


@dataclass(frozen=True)
class DiceStatistics:
    rolls: int
    doubles: Count
    faces: list[Count]
    pairs: list[Count]
    mean_pips: float

    @property
    def p_value(self) -> float | None:
        """How often fair dice would stray at least this far from expectation, over the 21 rolls."""
        if self.rolls < ENOUGH_ROLLS:
            return None
        chi_squared = sum((pair.seen - pair.expected) ** 2 / pair.expected for pair in self.pairs)
        # With 20 degrees of freedom, the tail is the first ten terms of a Poisson sum.
        half = chi_squared / 2
        return exp(-half) * sum(half**term / factorial(term) for term in range(10))


def statistics(player: Player | None) -> DiceStatistics | None:
    """For one player's own rolls, or for the whole site's; None if there are none yet."""
    tally = RollTally.objects.filter(player=player).first()
    return summarise(tally.counts) if tally and any(tally.counts) else None


def summarise(counts: list[int]) -> DiceStatistics:
    seen = dict(zip(RollTally.ROLLS, counts, strict=True))
    rolls = sum(counts)
    faces = [
        Count(str(face), sum(n * roll.count(face) for roll, n in seen.items()), 1 / 6, 2 * rolls)
        for face in range(1, 7)
    ]
    pairs = []
    for high in range(1, 7):
        for low in range(1, high + 1):
            ways = {(high, low), (low, high)}
            pairs.append(
                Count(f"{high}-{low}", sum(map(seen.__getitem__, ways)), len(ways) / 36, rolls)
            )
    doubles = Count("", sum(seen[face, face] for face in range(1, 7)), 1 / 6, rolls)
    pips = sum(count * (4 * a if a == b else a + b) for (a, b), count in seen.items())
    return DiceStatistics(rolls, doubles, faces, pairs, pips / rolls)
