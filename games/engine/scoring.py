"""The cube, and what a game is worth."""

from dataclasses import dataclass
from enum import StrEnum

from .position import HOME, OFF, Position, opposite, rearmost

# The highest cube that GNU Backgammon's match files and IDs can hold.
MAX_CUBE = 4096


class Level(StrEnum):
    SINGLE = "single"
    GAMMON = "gammon"
    BACKGAMMON = "backgammon"

    @property
    def factor(self) -> int:
        return list(Level).index(self) + 1


class How(StrEnum):
    """How a game ended. `CONCEDED` is the game in progress when its match was lost outright."""

    PLAYED = "played"
    PASS = "pass"
    RESIGNED = "resigned"
    CONCEDED = "conceded"


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: int | None = None


@dataclass(frozen=True, slots=True)
class GameResult:
    """A line of the scoresheet. `points` is `value`, less whatever lay past the match's length."""

    number: int
    winner: int
    how: How
    level: Level
    cube: int
    value: int
    points: int
    score: tuple[int, int]
    crawford: bool


def level_of_win(position: Position) -> Level:
    """What the mover would win if their last checker came off now."""
    if position.theirs[OFF]:
        return Level.SINGLE
    return Level.BACKGAMMON if opposite(rearmost(position.theirs)) <= HOME else Level.GAMMON
