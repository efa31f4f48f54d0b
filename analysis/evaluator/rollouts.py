"""Rollouts, a batch of games at a time, and exact values where a bear-off is short enough.

Samples are stored through `games.engine.codec`: add fields with defaults, and rename none.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import comb, hypot
from pathlib import Path
from statistics import fmean

from games.engine import OFF, Position
from games.engine.position import CHECKERS, HOME, rearmost

from .process import ONE_THREAD, EngineProcess
from .search import Origin
from .stakes import Stakes
from .verdicts import Chances

# Games in a batch: one for each first roll.
BATCH = 36
# Pairs of positions. Six checkers a side are within it, and take some seconds.
MOST_TO_SOLVE = 10**6
# More redoubles than this in one bear-off change no equity in its fifth decimal.
MOST_DOUBLES = 6
SOLVER = str(Path(__file__).with_name("bearoff_solver.py"))


@dataclass(frozen=True, slots=True)
class Sample:
    """A position's worth to the player on roll, with standard errors.

    Where there is a `take`, `equity` is that of not doubling.
    """

    chances: tuple[float, ...]
    equity: float
    error: float
    take: float | None = None
    take_error: float = 0.0
    exact: bool = False

    @property
    def best(self) -> tuple[float, float]:
        """The equity and its error, with the cube handled well."""
        if self.take is None or self.equity >= min(self.take, 1):
            return self.equity, self.error
        return (self.take, self.take_error) if self.take < 1 else (1.0, 0.0)


def pooled(samples: Sequence[Sample]) -> Sample:
    """Several batches as one."""
    takes = [each.take for each in samples if each.take is not None]
    return Sample(
        tuple(map(fmean, zip(*(each.chances for each in samples), strict=True))),
        fmean(each.equity for each in samples),
        hypot(*(each.error for each in samples)) / len(samples),
        fmean(takes) if takes else None,
        hypot(*(each.take_error for each in samples)) / len(samples),
        samples[0].exact,
    )


def roll_out(
    process: EngineProcess, position: Position, stakes: Stakes, seed: int, origin: Origin | None
) -> Sample:
    """One batch. The same seed gives the same dice, which makes plays fairer to compare."""
    before = origin and ((origin[0].mine, origin[0].theirs), origin[1])
    found = process.ask("roll_out", [(position.mine, position.theirs)], stakes.terms, seed, before)
    sample = Sample(**found | {"chances": tuple(found["chances"])})
    if stakes.cubeless:
        sample = replace(sample, equity=Chances(*sample.chances).cubeless_equity(stakes))
    return sample if stakes.may_double else replace(sample, take=None, take_error=0.0)


def is_solvable(position: Position) -> bool:
    """Whether it is a short bear-off, in which nobody can lose a gammon."""
    size = 1
    for side in (position.mine, position.theirs):
        if not side[OFF] or rearmost(side) > HOME:
            return False
        size *= comb(CHECKERS - side[OFF] + rearmost(side), rearmost(side))
    return size <= MOST_TO_SOLVE


def solve(position: Position, stakes: Stakes) -> Sample:
    """The exact worth of a bear-off without gammons."""
    ways, doubles = [stakes], {}
    for way in ways:
        for side, doubler in enumerate((way, way.flipped())):
            if doubler.may_double and way.cube < stakes.cube << MOST_DOUBLES:
                after = doubler.taken().flipped() if side else doubler.taken()
                ways += [] if after in ways else [after]
                doubles[way, side] = ways.index(after)

    def worth(way: Stakes, result: int) -> float:
        if stakes.away:
            return stakes.equity_of(way.match_chance(result))
        return result * way.cube / stakes.cube

    cubes = [
        [worth(way, 1), worth(way, -1), doubles.get((way, 0)), doubles.get((way, 1))]
        for way in ways
    ]
    homes = position.mine[1 : HOME + 1], position.theirs[1 : HOME + 1]
    # The last is no cube at all, and gives the chance of winning.
    question = json.dumps([*homes, [*cubes, [1, 0, None, None]]])
    *equities, wins = json.loads(
        subprocess.check_output(
            [sys.executable, "-P", SOLVER],
            input=question.encode(),
            env={**os.environ, **ONE_THREAD},
            process_group=0,
        )
    )
    take = equities[doubles[stakes, 0]] if stakes.may_double else None
    return Sample((wins, 0.0, 0.0, 0.0, 0.0), equities[0], 0.0, take, exact=True)
