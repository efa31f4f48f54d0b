"""What can be done to a match, and what happens as a result."""

from dataclasses import dataclass
from enum import StrEnum

from .notation import Move
from .position import Roll
from .scoring import GameResult, Level
from .state import Ending, State


class Kind(StrEnum):
    READY = "ready"
    CANCEL = "cancel"
    ROLL = "roll"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    PLAY = "play"
    OFFER_RESIGNATION = "offer_resignation"
    ACCEPT_RESIGNATION = "accept_resignation"
    DECLINE_RESIGNATION = "decline_resignation"
    RESIGN = "resign"
    STOP = "stop"
    PAUSE = "pause"
    RESUME = "resume"

    EXPIRE = "expire"
    CREDIT = "credit"
    ADD_TIME = "add_time"
    HOLD = "hold"
    RELEASE = "release"
    PENALTY = "penalty"
    SET_READY_BY = "set_ready_by"
    AWARD = "award"
    CALL_OFF = "call_off"
    LAPSE = "lapse"


# Taken by the site or a director, never by a player.
OFFICIAL = frozenset(
    {
        Kind.EXPIRE,
        Kind.CREDIT,
        Kind.ADD_TIME,
        Kind.HOLD,
        Kind.RELEASE,
        Kind.PENALTY,
        Kind.SET_READY_BY,
        Kind.AWARD,
        Kind.CALL_OFF,
        Kind.LAPSE,
    }
)
PLAYERS_KINDS = tuple(kind for kind in Kind if kind not in OFFICIAL)

# These mean the same whenever they arrive, so they carry no decision number.
TIMELESS = frozenset({Kind.READY, Kind.CANCEL, Kind.RESIGN, Kind.PAUSE, Kind.RESUME})


# The moves of the game itself, as against getting ready, pausing and resigning.
GAME_KINDS = frozenset({Kind.ROLL, Kind.PLAY, Kind.DOUBLE, Kind.TAKE, Kind.PASS, Kind.BEAVER})


class Via(StrEnum):
    """How a person's action came: with a browser's login, or with an API token."""

    PAGE = "page"
    TOKEN = "token"


@dataclass(frozen=True, slots=True)
class Action:
    """`seat` is who acts; in an official action, who benefits, or whose "ready" lapses.

    `amount` is the seconds or points given, and `time` the start of a credited outage, a new
    time to be ready by, or when a player's action arrived if the site then kept it waiting.
    A "ready" that is `on_page` holds only while its player stays.
    """

    kind: Kind
    seat: int | None = None
    play: str = ""
    level: Level | None = None
    amount: int = 0
    time: float | None = None
    ending: Ending | None = None
    on_page: bool | None = None
    via: Via | None = None


class EventKind(StrEnum):
    READY = "ready"
    GAME_STARTED = "game_started"
    OPENING_TIE = "opening_tie"
    ROLLED = "rolled"
    # The roll that a set-up names. It was not dealt, so it is no part of the record of the dice.
    GIVEN_DICE = "given_dice"
    PLAYED = "played"
    DOUBLED = "doubled"
    TOOK = "took"
    BEAVERED = "beavered"
    PASSED = "passed"
    RESIGNATION_OFFERED = "resignation_offered"
    RESIGNATION_DECLINED = "resignation_declined"
    GAME_ENDED = "game_ended"
    MATCH_ENDED = "match_ended"
    CANCELLED = "cancelled"
    PENALTY = "penalty"


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. Each kind fills only the fields that it needs."""

    kind: EventKind
    seat: int | None = None
    number: int | None = None
    crawford: bool | None = None
    dice: Roll | None = None
    opening: bool | None = None
    moves: tuple[Move, ...] | None = None
    value: int | None = None
    level: Level | None = None
    result: GameResult | None = None
    ending: Ending | None = None


Outcome = tuple[State, list[Event]]
