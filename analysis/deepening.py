"""A decision looked at again, by a deeper search or a rollout, in short steps. Needs no Django.

An inquiry is stored through `games.engine.codec`: add fields with defaults, and rename none.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine import Position
from games.formats import Diagram

from .evaluator import Chances, CubeVerdict, Evaluator, Stakes
from .evaluator.rollouts import BATCH, Sample, is_solvable, pooled, roll_out, solve
from .review import STUDY, Candidate, CubeReview, review_cube, review_plays, stakes_of

DEEP_PLIES = len(STUDY) + 1
# Besides the plays that are asked for, so many of the best are taken, if within this of the best.
RIVALS = 4
RIVAL_MARGIN = 0.08


class Level(StrEnum):
    STANDARD = "standard"
    DEEP = "deep"
    ROLLOUT = "rollout"


@dataclass(frozen=True, slots=True)
class Line:
    """A play with its standard verdict, or with no `play` the position before the roll.

    A play's samples are of the position that it leads to, and so are the opponent's.
    """

    play: Candidate | None
    standard: Sample | None = None
    samples: tuple[Sample, ...] = ()

    @property
    def is_settled(self) -> bool:
        return bool(self.play and self.play.result.is_won) or any(s.exact for s in self.samples)


@dataclass(frozen=True, slots=True)
class Inquiry:
    """Each line is to get this many `batches`: of games, or the one of a deep search."""

    level: Level
    batches: int
    lines: tuple[Line, ...]

    @property
    def percent(self) -> int:
        done = sum(self.batches if line.is_settled else len(line.samples) for line in self.lines)
        return 100 if self.is_done else 100 * done // (self.batches * len(self.lines))

    @property
    def is_done(self) -> bool:
        return all(line.is_settled or len(line.samples) >= self.batches for line in self.lines)

    @property
    def games(self) -> int:
        """How many a rollout plays in all."""
        return BATCH * self.batches * len(self.lines) if self.level is Level.ROLLOUT else 0


def begin(
    evaluator: Evaluator, diagram: Diagram, level: Level, trials: int, asked: list[Position]
) -> Inquiry:
    """Make the standard search, and choose the lines. `asked` are the results of plays to add."""
    position, stakes = diagram.position, stakes_of(diagram)
    batches = {Level.STANDARD: 0, Level.DEEP: 1, Level.ROLLOUT: -(-trials // BATCH)}[level]
    if not diagram.dice:
        standard = _search(evaluator, position, stakes, len(STUDY))
        return Inquiry(level, batches, (Line(None, standard),))
    ranked = evaluator.plays(position, diagram.dice, stakes, STUDY, None, asked)
    ranked.sort(key=lambda each: -each.depth)
    plays = review_plays(ranked, None, asked).candidates if ranked else ()
    lines = [
        Line(play)
        for place, play in enumerate(plays)
        if level is Level.STANDARD
        or place < 2
        or play.result in asked
        or (place < RIVALS and plays[0].equity - play.equity < RIVAL_MARGIN)
    ]
    return Inquiry(level, batches, tuple(lines))


def advance(evaluator: Evaluator, diagram: Diagram, inquiry: Inquiry) -> Inquiry:
    """Give one more batch to the line that has the fewest."""
    lines = inquiry.lines
    line = min((each for each in lines if not each.is_settled), key=lambda each: len(each.samples))
    position, stakes, origin = diagram.position, stakes_of(diagram), None
    if line.play and diagram.dice:
        origin = position, diagram.dice
        position, stakes = line.play.result.flipped(), stakes.flipped()
    if inquiry.level is Level.DEEP and origin:
        chances, equity = evaluator.value(position, stakes, DEEP_PLIES, origin)
        sample = Sample(tuple(chances), equity, 0.0)
    elif inquiry.level is Level.DEEP:
        sample = _search(evaluator, position, stakes, DEEP_PLIES)
    elif is_solvable(position):
        sample = solve(position, stakes)
    else:
        sample = roll_out(evaluator.process, position, stakes, len(line.samples) + 1, origin)
    advanced = replace(line, samples=(*line.samples, sample))
    return replace(inquiry, lines=tuple(advanced if each is line else each for each in lines))


def verdict_on(line: Line) -> Sample:
    """For the player who is to decide. It is the standard one until the line has a sample."""
    if line.play is None:
        assert line.standard
        return pooled(line.samples) if line.samples else line.standard
    if not line.samples:
        return Sample(line.play.chances, line.play.equity, 0.0, exact=line.is_settled)
    theirs = pooled(line.samples)
    equity, error = theirs.best
    return Sample(Chances(*theirs.chances).flipped(), -equity, error, exact=theirs.exact)


def cube_verdict(sample: Sample, stakes: Stakes) -> CubeReview:
    assert sample.take is not None
    beaver = 2 * sample.take if stakes.beavers and not stakes.away else None
    verdict = CubeVerdict(sample.equity, sample.take, beaver, Chances(*sample.chances), depth=0)
    return review_cube(verdict, "roll")


def _search(evaluator: Evaluator, position: Position, stakes: Stakes, depth: int) -> Sample:
    if not stakes.may_double:
        chances, equity = evaluator.value(position, stakes, depth)
        return Sample(tuple(chances), equity, 0.0)
    cube = evaluator.cube(position, stakes, STUDY[:1] * depth, doubled=True)
    return Sample(tuple(cube.chances), cube.no_double, 0.0, cube.take)
