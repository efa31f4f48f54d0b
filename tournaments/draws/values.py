"""The values that every format takes and gives. An entrant is an integer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import NamedTuple


def gettext_noop(text: str) -> str:
    """Marks a sentence for translation, which is left to whoever shows it."""
    return text


class Flight(StrEnum):
    """The parts of an event, in the order that they are shown."""

    GROUP = "group"
    MAIN = "main"
    THIRD_PLACE = "third_place"
    CONSOLATION = "consolation"
    SECOND = "second"
    LAST_CHANCE = "last_chance"
    FINAL = "final"


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    BUCHHOLZ = "buchholz"
    BEATEN = "beaten"
    DIFFERENCE = "difference"
    PR = "pr"
    BOARDS = "boards"


class Gap(Enum):
    """A seat with nobody in it: for good, or not yet."""

    BYE = "bye"
    UNDECIDED = "undecided"


BYE = Gap.BYE
UNDECIDED = Gap.UNDECIDED

Seat = int | Gap
Pair = tuple[int, int | None]
"""Two entrants, or one and a bye."""
FixtureSlot = tuple[str, int]
"""One side of a fixture: its key, and 0 or 1."""


class State(StrEnum):
    PENDING = "pending"
    READY = "ready"
    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"
    VOID = "void"

    @property
    def is_settled(self) -> bool:
        return self not in (State.PENDING, State.READY)


class Vacancy(StrEnum):
    """What becomes of the place of somebody who leaves a round robin or a group."""

    PASSED_OVER = "passed_over"
    """They left while the table could still do without them, so the others move up."""
    REPLACED = "replaced"
    """Their group's seats were no longer free to move, so its next player takes theirs."""


@dataclass(frozen=True, slots=True)
class PlayOff:
    """How a tie was settled. Those whom `order` leaves out stay level, below the others."""

    among: frozenset[int]
    order: tuple[int, ...]


class ReEntry(NamedTuple):
    entrant: int
    lost: str
    """The key of the first-round fixture that they lost."""
    seed: int
    """The place in `Field.seeds`, empty there, that they take."""


@dataclass(frozen=True, slots=True)
class Field:
    """The entrants, and what has been done to them apart from playing."""

    seeds: tuple[int | None, ...]
    """Best first. A bracket's list is padded with None, one for each bye."""
    left: tuple[int, ...] = ()
    """Withdrawn or disqualified, in the order that they left."""
    disqualified: frozenset[int] = frozenset()
    vacancies: Mapping[int, Vacancy] = field(default_factory=dict)
    play_offs: tuple[PlayOff, ...] = ()
    swaps: tuple[tuple[FixtureSlot, FixtureSlot], ...] = ()
    rounds: tuple[tuple[Pair, ...], ...] = ()
    """Where a format pairs round by round: the rounds so far."""
    put_off: frozenset[str] = frozenset()
    """Keys of round-robin fixtures that the players' later ones need not wait for."""
    pr: Mapping[int, float] = field(default_factory=dict)
    boards: int = 0
    """How many a match between teams has."""
    re_entries: tuple[ReEntry, ...] = ()

    @property
    def entrants(self) -> list[int]:
        return [entrant for entrant in self.seeds if entrant is not None]

    def leavers(self, vacancy: Vacancy) -> list[int]:
        return [entrant for entrant in self.left if self.vacancies.get(entrant) == vacancy]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a fixture ended. It counts only while the same two still sit there."""

    players: tuple[int, int]
    winner: int | None
    """Who goes on. None when both forfeit, the fixture is void, or two teams draw."""
    state: State = State.PLAYED
    points: tuple[int, int] = (0, 0)
    marks: tuple[int, int] | None = None
    """What each earns in a table, where that is not `Format.win_marks` for the winner."""


@dataclass(slots=True)
class Fixture:
    """One place for a match. Made afresh by each `lay_out`, and not changed afterwards."""

    key: str
    flight: Flight
    round: int
    index: int
    seats: tuple[Seat, Seat]
    state: State
    winner: Seat = UNDECIDED
    loser: Seat = UNDECIDED
    """Who drops to another flight: nobody after a bye, a withdrawal or a double forfeit."""
    outcome: Outcome | None = None
    group: int = 0
    winners_of: tuple[str | None, str | None] = (None, None)
    losers_of: tuple[str | None, str | None] = (None, None)
    counts: bool = True
    """False for a result that is struck from its table, and a bye whose round is not over."""
    board: int = 0
    """From 1, for a board of a match between teams."""
    re_entered: int | None = None
    """Who lost here and has taken another seat, instead of dropping to another flight."""

    @property
    def is_drawn(self) -> bool:
        return self.state == State.PLAYED and self.winner is BYE

    @property
    def players(self) -> list[int]:
        return [seat for seat in self.seats if isinstance(seat, int)]


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a tie-break: what an opponent, or a bye (None), added to it."""

    opponent: int | None
    value: float


@dataclass(frozen=True, slots=True)
class Measure:
    """An entrant's figure in one tie-break. None where it does not apply to them."""

    value: float | None
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    place: int
    wins: int = 0
    losses: int = 0
    byes: int = 0
    score: int = 0
    measures: Mapping[TieBreak, Measure] = field(default_factory=dict)
    still_in: bool = False
    is_out: bool = False
    """Knocked out of a table that goes on without them."""
    played: int = 0
    """Matches that were really played, whether or not they count."""
    level: tuple[int, ...] = ()
    """All whom the tie-breaks leave level with this entrant, who is among them; or nobody."""
    draws: int = 0


@dataclass(frozen=True, slots=True)
class Layout:
    fixtures: tuple[Fixture, ...]
    standings: tuple[Standing, ...]
    finished: bool
    round_due: bool = False
    """The last round is over and another must be paired."""
    groups: tuple[tuple[Standing, ...], ...] = ()
    play_offs_due: tuple[int, ...] = ()
    """The numbers of the groups that wait for one."""
    flight_winners: Mapping[Flight, int] = field(default_factory=dict)
    """Those who hold the title of a bracket's flight."""
    prize_places: int = 3
    """A tie for one of this many places at the top of a table is worth a play-off."""
    re_entries: tuple[ReEntry, ...] = ()
    """Those of the field's whose loss still stands."""

    @property
    def was_contested(self) -> bool:
        return any(row.played for row in self.standings)


def fixture_key(flight: Flight, round_: int, index: int) -> str:
    return f"{flight}-{round_}-{index}"
