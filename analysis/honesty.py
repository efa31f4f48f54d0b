"""How often an honest player would play as well as somebody did. Needs no Django.

The measure is the player's own usual play. Where too little of that is known, or it is better than
a very strong person's, the measure is such a person.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from .hard_decisions import Decision
from .performance import rate

# Usual play counts from this many decisions, which is about three 7-point matches.
USUAL_FROM = 300
# Play is marked if either of its two figures is rarer than this, over at least so many decisions.
RARE = 0.001
MARKED_FROM = 100
# No model is good this far out, so no chance is given as smaller.
RAREST = 0.0001
# Form: how far an honest player's true loss, in proportion, and their true share of hard
# decisions stray from one event to another, as standard deviations.
FORM_OF_LOSS = 0.15
FORM_OF_SHARE = 0.03

_NORMAL = NormalDist()


class Sums(NamedTuple):
    decisions: int = 0
    loss: float = 0.0
    squared_loss: float = 0.0
    hard: int = 0
    hard_right: int = 0

    @classmethod
    def of(cls, decisions: Sequence[Decision]) -> "Sums":
        hard = [each for each in decisions if each.is_hard]
        return cls(
            len(decisions),
            sum(each.loss for each in decisions),
            sum(each.loss**2 for each in decisions),
            len(hard),
            sum(each.is_right for each in hard),
        )

    @classmethod
    def total(cls, parts: Iterable["Sums"]) -> "Sums":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def pr(self) -> float | None:
        return rate(self.loss, self.decisions)

    @property
    def share(self) -> float | None:
        """Of hard decisions, played as the engine would."""
        return self.hard_right / self.hard if self.hard else None


# PR 2.5, mistakes of about 0.07, and 78% of hard decisions right. In real matches, people at a
# PR of 3.6 had mistakes of that size and got 70% right.
STRONG_PERSON = Sums(10_000, 50.0, 3.5, 3_000, 2_340)


@dataclass(frozen=True)
class Comparison:
    """Some play beside the `usual`, which is `STRONG_PERSON` unless it `is_own`."""

    played: Sums
    usual: Sums

    @classmethod
    def of(cls, played: Sums, own: Sums) -> "Comparison":
        known = own.decisions >= USUAL_FROM and own.hard
        credible = known and (own.pr or 0) > (STRONG_PERSON.pr or 0)
        return cls(played, own if credible else STRONG_PERSON)

    @property
    def is_own(self) -> bool:
        return self.usual is not STRONG_PERSON

    @property
    def pr_range(self) -> tuple[float, float] | None:
        """In which nine in ten honest stretches of this length fall."""
        if not self.played.decisions:
            return None
        mean, spread = self._cube_root_of_ratio
        low, high = (
            (self.usual.pr or 0) * max(mean + _NORMAL.inv_cdf(tail) * spread, 0) ** 3
            for tail in (0.05, 0.95)
        )
        return low, high

    @property
    def pr_chance(self) -> float | None:
        """That an honest player has this PR or a better one."""
        if self.played.pr is None or not self.usual.pr:
            return None
        mean, spread = self._cube_root_of_ratio
        root = (self.played.pr / self.usual.pr) ** (1 / 3)
        return max(_NORMAL.cdf((root - mean) / spread), RAREST)

    @property
    def share_chance(self) -> float | None:
        """That an honest player gets this many hard decisions right, or more."""
        hard, usual = self.played.hard, self.usual
        if not hard:
            return None
        share = (usual.hard_right + 1) / (usual.hard + 2)
        variance = share * (1 - share) * (1 / hard + 1 / usual.hard) + FORM_OF_SHARE**2
        excess = (self.played.hard_right - 0.5) / hard - share
        return max(_NORMAL.cdf(-excess / sqrt(variance)), RAREST)

    @property
    def is_marked(self) -> bool:
        chances = (self.pr_chance, self.share_chance)
        rare = any(chance is not None and chance < RARE for chance in chances)
        return rare and self.played.decisions >= MARKED_FROM

    @property
    def _cube_root_of_ratio(self) -> tuple[float, float]:
        """The mean and deviation of the cube root of PR over usual PR.

        A sum of rare losses is close to a gamma variable, whose cube root is close to normal.
        """
        usual = self.usual
        scatter = usual.squared_loss * usual.decisions / usual.loss**2 - 1
        variance = scatter * (1 / self.played.decisions + 1 / usual.decisions) + FORM_OF_LOSS**2
        return 1 - variance / 9, sqrt(variance) / 3
