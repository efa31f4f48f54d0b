"""What a file says, before anything has been checked against the rules."""

from dataclasses import dataclass, field

from common.messages import message as _
from games.engine import Position, Roll, Variant

from .record import Act

MAX_FILE_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 32 * 2**20
MAX_ENTRIES = 20_000
MAX_GAMES = 1_000

Legs = list[tuple[int, int]]


class MatchFileError(ValueError):
    """A file that is no match, or is damaged. The message says where, and why."""


def place(game: int, line: int | None) -> str:
    return (
        _("Game %(game)s, line %(line)s", game=game, line=line)
        if line
        else _("Game %(game)s", game=game)
    )


@dataclass(slots=True)
class Entry:
    """One player's turn or cube action. A play has `legs`, or the `result` that it led to.

    `stated` is the position that the file says it was made in, seen from either side.
    """

    act: Act
    seat: int
    line: int | None = None
    dice: Roll | None = None
    legs: Legs = field(default_factory=list)
    result: Position | None = None
    cube: int | None = None
    marked_illegal: bool = False
    stated: Position | None = None


@dataclass(slots=True)
class DraftGame:
    """`cube` is what it starts on, and `resigned` counts cubes where no `points` are given.

    `opening` is where the file says that the checkers start, if it does.
    """

    line: int | None = None
    score: tuple[int, int] | None = None
    entries: list[Entry] = field(default_factory=list)
    winner: int | None = None
    points: int | None = None
    result_line: int | None = None
    cube: int = 1
    resigned: int | None = None
    opening: Position | None = None


@dataclass(slots=True)
class Draft:
    """`date` is text with a date in it, in any form. `variant` is the one that the file names."""

    players: tuple[str, str] = ("", "")
    length: int = 0
    cube: bool = True
    crawford: bool = True
    jacoby: bool | None = None
    beavers: bool = False
    event: str = ""
    site: str = ""
    date: str = ""
    match_id: str = ""
    variant: Variant | None = None
    games: list[DraftGame] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _entries: int = 0

    def add_game(self, game: DraftGame) -> DraftGame:
        if len(self.games) == MAX_GAMES:
            raise MatchFileError(
                _("A file may hold up to %(limit)s games.", limit=f"{MAX_GAMES:,}")
            )
        self.games.append(game)
        return game

    def add(self, entry: Entry) -> None:
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise MatchFileError(
                _("A file may hold up to %(limit)s turns.", limit=f"{MAX_ENTRIES:,}")
            )
        self.games[-1].entries.append(entry)
