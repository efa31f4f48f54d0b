"""The real engines, started once each, and positions written out by hand."""

from functools import cache

import pytest

from analysis.evaluator import EngineProcess, Evaluator, engine_installed
from analysis.evaluator.process import BACK_ENDS, command_for
from games.engine import Position

needs_engine = pytest.mark.skipif(not engine_installed(), reason="No neural engine is installed.")


@cache
def evaluator_for(back_end):
    if not command_for(back_end):
        pytest.skip(f"The engine {back_end} is not installed.")
    return Evaluator(EngineProcess([back_end]))


each_back_end = pytest.mark.parametrize("back_end", BACK_ENDS)


def position(mine, theirs):
    """From {point: checkers} for each side; the rest are borne off."""
    return Position(
        *(
            (15 - sum(side.values()), *(side.get(point, 0) for point in range(1, 26)))
            for side in (mine, theirs)
        )
    )


# The mover's last roll: 26 of 36 bear both checkers off, and otherwise the opponent wins.
LAST_ROLL = position({2: 2}, {1: 1})
