"""The rules of backgammon on frozen values. Standard library only; dice and time are passed in."""

from .actions import Action, Event, EventKind, Kind
from .allowed import allowed_actions
from .clock import Clock, TimeControl
from .dice import CommittedDice, Dice, ScriptedDice
from .errors import AmbiguousPlay, IllegalAction, IllegalPlay, RuleError, UnreadablePlay
from .match import apply, new_match
from .notation import Move
from .plays import Play, legal_plays, play_graph
from .position import BAR, OFF, InvalidPosition, Position, Roll
from .reading import find_play
from .reasons import Reason
from .scoring import Cube, GameResult, How, Level, level_of_win
from .state import Ending, Game, Phase, Rules, SetUp, State
from .variants import STANDARD, VARIANTS, Variant

__all__ = [
    "BAR",
    "OFF",
    "STANDARD",
    "VARIANTS",
    "Action",
    "AmbiguousPlay",
    "Clock",
    "CommittedDice",
    "Cube",
    "Dice",
    "Ending",
    "Event",
    "EventKind",
    "Game",
    "GameResult",
    "How",
    "IllegalAction",
    "IllegalPlay",
    "InvalidPosition",
    "Kind",
    "Level",
    "Move",
    "Phase",
    "Play",
    "Position",
    "Reason",
    "Roll",
    "RuleError",
    "Rules",
    "ScriptedDice",
    "SetUp",
    "State",
    "TimeControl",
    "UnreadablePlay",
    "Variant",
    "allowed_actions",
    "apply",
    "find_play",
    "legal_plays",
    "level_of_win",
    "new_match",
    "play_graph",
]
