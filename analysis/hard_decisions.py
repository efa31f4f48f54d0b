"""Which decisions are hard, and whether they were played as the engine would. Needs no Django."""

from collections.abc import Iterator
from dataclasses import dataclass

from .review import CubeReview, PlayReview, StepReview

# A decision is hard if the second-best choice is between these amounts of equity behind the best.
# Nearer than the first, the engine itself cannot tell them apart.
TOO_CLOSE = 0.005
CLEAR = 0.04


@dataclass(frozen=True, slots=True)
class Decision:
    """One that counts in PR. `margin` is how far the second-best choice is behind the best."""

    cube: bool
    loss: float
    margin: float

    @property
    def is_hard(self) -> bool:
        return TOO_CLOSE <= self.margin < CLEAR

    @property
    def is_right(self) -> bool:
        return self.loss < TOO_CLOSE


def decisions_in(review: StepReview) -> Iterator[Decision]:
    """A turn has up to two: whether to double, and then the play."""
    if review.cube and review.cube.counted:
        yield Decision(True, review.cube.loss, _cube_margin(review.cube))
    if review.play and review.play.counted:
        yield Decision(False, review.play.loss, _play_margin(review.play))


def _play_margin(review: PlayReview) -> float:
    best, *others = (each.equity for each in review.candidates)
    return best - max(others, default=best)


def _cube_margin(review: CubeReview) -> float:
    if review.best in review.replies:
        return abs(review.take - 1)
    return abs(min(review.replies.values()) - review.no_double)
