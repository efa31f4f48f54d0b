"""Performance rating (PR) and luck, as sums that can be pooled. Needs no Django."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.formats import Act, GameRecord

from .review import BLUNDER, ERROR, GameReview, StepReview


def grade(loss: float) -> str:
    return "blunder" if loss >= BLUNDER else "error" if loss >= ERROR else ""


def rate(loss: float, decisions: int) -> float | None:
    return 500 * loss / decisions if decisions else None


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's. `luck` is in match-winning chances, or in unlimited play in points."""

    checker_loss: float = 0.0
    checker_decisions: int = 0
    cube_loss: float = 0.0
    cube_decisions: int = 0
    luck: float = 0.0
    errors: int = 0
    blunders: int = 0
    missed_doubles: int = 0
    doubles: int = 0
    wrong_doubles: int = 0
    takes: int = 0
    wrong_takes: int = 0
    passes: int = 0
    wrong_passes: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    @property
    def decisions(self) -> int:
        return self.checker_decisions + self.cube_decisions

    @property
    def pr(self) -> float | None:
        return rate(self.checker_loss + self.cube_loss, self.decisions)

    @property
    def checker_pr(self) -> float | None:
        return rate(self.checker_loss, self.checker_decisions)

    @property
    def cube_pr(self) -> float | None:
        return rate(self.cube_loss, self.cube_decisions)


def tallies(games: Iterable[tuple[GameRecord, GameReview]]) -> tuple[Tally, Tally]:
    sums = [Tally(), Tally()]
    for game, review in games:
        for step, judged in zip(game.steps, review.steps, strict=True):
            sums[step.seat] += _tally(step.act, judged)
    return sums[0], sums[1]


def _tally(act: Act, review: StepReview) -> Tally:
    play, cube = (
        (each.loss, 1) if each and each.counted else (0.0, 0) for each in (review.play, review.cube)
    )
    grades = [grade(play[0]), grade(cube[0])]
    luck = (review.luck or 0) * review.stake
    made = {Act.DOUBLE: "doubles", Act.TAKE: "takes", Act.BEAVER: "takes", Act.PASS: "passes"}
    wrong = int(cube[0] >= ERROR)
    counts = (
        {made[act]: 1, f"wrong_{made[act]}": wrong} if act in made else {"missed_doubles": wrong}
    )
    return Tally(*play, *cube, luck, grades.count("error"), grades.count("blunder"), **counts)
