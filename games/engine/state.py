"""Everything there is to know about a match at one moment. Seats are 0 and 1."""

from dataclasses import dataclass, field
from enum import StrEnum

from .clock import Clock, TimeControl
from .errors import RuleError
from .errors import gettext_noop as _
from .notation import Move
from .position import Position, Roll, Side
from .scoring import Cube, GameResult, Level
from .variants import STANDARD, VARIANTS

MAX_LENGTH = 25


class Phase(StrEnum):
    WAITING = "waiting"
    ROLL = "roll"
    PLAY = "play"
    DOUBLED = "doubled"
    FINISHED = "finished"
    CANCELLED = "cancelled"


_IN_PLAY = (Phase.ROLL, Phase.PLAY, Phase.DOUBLED)
_OVER = (Phase.FINISHED, Phase.CANCELLED)


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    FORFEIT = "forfeit"
    REPORTED = "reported"


@dataclass(frozen=True, slots=True)
class SetUp:
    """A first game that is already under way. `position` is seen from `on_roll`."""

    position: Position
    on_roll: int
    dice: Roll | None = None
    doubled: bool = False
    cube: Cube = field(default_factory=Cube)
    score: tuple[int, int] = (0, 0)
    crawford: bool = False


@dataclass(frozen=True, slots=True)
class Rules:
    """What the players agreed to.

    A `length` of 0 is unlimited play. A `compulsory` match, such as a tournament's, cannot be
    cancelled by its players, and is forfeited by one who has not turned up in time. If neither
    has, both forfeit, unless it `lapses`. With `pauses`, the two may agree to stop the clock.
    `variant` is a key of `VARIANTS`.
    """

    length: int
    cube: bool = True
    jacoby: bool = False
    beavers: bool = False
    clock: TimeControl | None = None
    compulsory: bool = False
    pauses: bool = False
    variant: str = STANDARD.key
    lapses: bool = False
    set_up: SetUp | None = None
    people_only: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.length <= MAX_LENGTH:
            raise RuleError(_("A match runs to between 1 and 25 points, or is unlimited."))
        if (self.jacoby or self.beavers) and (self.length or not self.cube):
            raise RuleError(_("Jacoby and beavers are for unlimited play with the cube."))
        if self.variant not in VARIANTS:
            raise RuleError(_("There is no variant called %(name)s."), name=self.variant)

    @property
    def opening(self) -> Position:
        return VARIANTS[self.variant].opening


@dataclass(frozen=True, slots=True)
class Turn:
    """A roll and what was done with it; no moves if nothing could be."""

    seat: int
    dice: Roll
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Game:
    """The game in progress, or the last one. `position` is seen from `on_roll`."""

    number: int = 1
    position: Position = field(default_factory=Position.initial)
    on_roll: int = 0
    dice: Roll | None = None
    cube: Cube = field(default_factory=Cube)
    crawford: bool = False
    turns: int = 0
    last_turn: Turn | None = None

    @property
    def sides(self) -> tuple[Side, Side]:
        """The checkers of seat 0 and of seat 1."""
        mine, theirs = self.position.mine, self.position.theirs
        return (theirs, mine) if self.on_roll else (mine, theirs)


@dataclass(frozen=True, slots=True)
class Resignation:
    """This turn's latest offer to resign, and the free time that its maker gets back."""

    level: Level
    delay_left: float
    open: bool = True


@dataclass(frozen=True, slots=True)
class Pause:
    """A stopped clock, or the wish for one. `asking` wants to pause, or if paused to go on."""

    paused: bool = False
    asking: int | None = None
    until: float | None = None
    held: bool = False


@dataclass(frozen=True, slots=True)
class State:
    """A "ready" that was given `on_page` lapses when its player leaves, which `left` remembers."""

    rules: Rules
    clock: Clock
    phase: Phase = Phase.WAITING
    ready: tuple[bool, bool] = (False, False)
    on_page: tuple[bool, bool] = (False, False)
    left: tuple[bool, bool] = (False, False)
    ready_by: float | None = None
    score: tuple[int, int] = (0, 0)
    decision: int = 0
    rolls_dealt: int = 0
    crawford_played: bool = False
    game: Game = field(default_factory=Game)
    resignation: Resignation | None = None
    pause: Pause = field(default_factory=Pause)
    last_game: GameResult | None = None
    winner: int | None = None
    ending: Ending | None = None

    @property
    def is_playing(self) -> bool:
        return self.phase in _IN_PLAY

    @property
    def is_over(self) -> bool:
        return self.phase in _OVER

    @property
    def turned_up(self) -> tuple[bool, bool]:
        """Who is ready, or ever was."""
        return self.ready[0] or self.left[0], self.ready[1] or self.left[1]

    @property
    def offered_resignation(self) -> Level | None:
        """The level of the resignation that awaits an answer, if one does."""
        return self.resignation.level if self.resignation and self.resignation.open else None

    @property
    def to_act(self) -> int | None:
        """Whose decision it is: the player on roll, or the other while an offer is open."""
        if not self.is_playing:
            return None
        offered = self.phase is Phase.DOUBLED or self.offered_resignation
        return 1 - self.game.on_roll if offered else self.game.on_roll

    @property
    def deadline(self) -> float | None:
        """When the match moves on by itself, if nobody acts."""
        if self.is_over or self.pause.held:
            return None
        if self.phase is Phase.WAITING:
            # Of two who turned up, though not together, neither is a no-show.
            return None if self.rules.compulsory and all(self.turned_up) else self.ready_by
        return self.pause.until if self.pause.paused else self.clock.deadline

    def away(self, seat: int) -> int:
        """The points that a player still needs; 0 in unlimited play."""
        return self.rules.length - self.score[seat] if self.rules.length else 0

    def value_of(self, level: Level) -> int:
        """What a win at this level is worth with the cube as it stands."""
        cube = self.game.cube
        return cube.value * (1 if self.rules.jacoby and cube.owner is None else level.factor)


def with_seat(pair: tuple[bool, bool], seat: int, value: bool) -> tuple[bool, bool]:
    return (pair[0], value) if seat else (value, pair[1])
