"""Ranked plays, cube equities and luck at a score, from Open Sage or GNU Backgammon."""

import threading

from .process import EngineError, EngineProcess, find_gnubg, installed_back_ends
from .search import GLANCE, THOROUGH, Evaluator, Search, Stage
from .stakes import LONGEST_MATCH, ImpossiblePosition, Owner, Stakes
from .verdicts import Chances, CubeVerdict, RankedPlay, Value

__all__ = [
    "GLANCE",
    "LONGEST_MATCH",
    "THOROUGH",
    "Chances",
    "CubeVerdict",
    "EngineError",
    "EngineProcess",
    "Evaluator",
    "ImpossiblePosition",
    "Owner",
    "RankedPlay",
    "Search",
    "Stage",
    "Stakes",
    "Value",
    "engine_installed",
    "find_gnubg",
    "installed_back_ends",
    "shared_evaluator",
]

_shared: dict[tuple[bool, tuple[str, ...]], Evaluator] = {}
_lock = threading.Lock()


def engine_installed() -> bool:
    return bool(installed_back_ends())


def shared_evaluator(*, background: bool = False) -> Evaluator:
    """This process's evaluator for bots, or for analysis. Both give way to people's moves."""
    back_ends = tuple(installed_back_ends())
    with _lock:
        if (background, back_ends) not in _shared:
            process = (
                EngineProcess(back_ends, niceness=10, time_limit=300)
                if background
                else EngineProcess(back_ends, niceness=4)
            )
            _shared[background, back_ends] = Evaluator(process)
        return _shared[background, back_ends]
