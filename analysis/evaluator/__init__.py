"""Ranked plays, cube equities and luck at a score, from Open Sage or GNU Backgammon."""

import threading

from .process import EngineError, EngineProcess, find_gnubg, installed_back_ends
from .search import GLANCE, THOROUGH, Evaluator, Search, Stage, check_position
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
    "check_position",
    "engine_installed",
    "find_gnubg",
    "installed_back_ends",
    "rollout_evaluator",
    "shared_evaluator",
]

_shared: dict[tuple[int, tuple[str, ...]], Evaluator] = {}
_lock = threading.Lock()


def engine_installed() -> bool:
    return bool(installed_back_ends())


def shared_evaluator(*, background: bool = False) -> Evaluator:
    """This process's evaluator for bots, or for analysis. Both give way to people's moves."""
    return _evaluator(niceness=10, time_limit=300) if background else _evaluator(4, 60)


def rollout_evaluator() -> Evaluator:
    """The one for rollouts and deep searches, which gives way to everything."""
    return _evaluator(niceness=19, time_limit=900)


def _evaluator(niceness: int, time_limit: float) -> Evaluator:
    back_ends = tuple(installed_back_ends())
    with _lock:
        if (niceness, back_ends) not in _shared:
            process = EngineProcess(back_ends, niceness=niceness, time_limit=time_limit)
            _shared[niceness, back_ends] = Evaluator(process)
        return _shared[niceness, back_ends]
