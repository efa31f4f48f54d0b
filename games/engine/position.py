"""Where the thirty checkers are."""

import base64
import re
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

from .errors import RuleError
from .errors import gettext_noop as _

OFF = 0
BAR = 25
HOME = 6
CHECKERS = 15

Side = tuple[int, ...]
Roll = tuple[int, int]


class InvalidPosition(RuleError):
    """Checkers that no game could hold, or text that is not a position ID."""


def opposite(point: int) -> int:
    """The same point, as the other player numbers it."""
    return 25 - point


def rearmost(side: Side) -> int:
    """The point of the checker farthest from home; OFF once all are off."""
    point = BAR
    while point and not side[point]:
        point -= 1
    return point


# A position in a live match is stored and shown several times in each turn.
@lru_cache(maxsize=2048)
def _id_of(counts: tuple[int, ...]) -> str:
    bits = "0".join(["1" * count for count in counts])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]


@dataclass(frozen=True, slots=True)
class Position:
    """Checker counts seen by the mover.

    Each side is numbered from its owner's seat: index 0 is borne off, 1-24 the points, 25 the bar.
    """

    mine: Side
    theirs: Side

    def __post_init__(self) -> None:
        for side in (self.mine, self.theirs):
            if len(side) != BAR + 1 or sum(side) != CHECKERS or min(side) < 0:
                raise InvalidPosition(_("Each player must have fifteen checkers."))
        shared = list(map(mul, self.mine[1:BAR], self.theirs[BAR - 1 : OFF : -1]))
        if any(shared):
            point = shared.index(max(shared)) + 1
            raise InvalidPosition(_("Both players are on point %(point)s."), point=point)

    @classmethod
    def initial(cls) -> "Position":
        """The standard opening position. A match has its own, which is `Rules.opening`."""
        return cls.mirrored({24: 2, 13: 5, 8: 3, 6: 5})

    @classmethod
    def mirrored(cls, checkers: dict[int, int]) -> "Position":
        """Each player has so many checkers on each of these points."""
        side = tuple(checkers.get(point, 0) for point in range(BAR + 1))
        return cls(side, side)

    @classmethod
    def from_id(cls, position_id: str) -> "Position":
        """Read GNU Backgammon's position ID."""
        if not re.fullmatch(r"[A-Za-z0-9+/]{14}", position_id):
            raise InvalidPosition(_("A position ID is 14 letters, digits, + or /."))
        bits = int.from_bytes(base64.b64decode(position_id + "=="), "little")
        counts = [len(run) for run in f"{bits:080b}"[::-1].split("0")]
        if len(counts) <= 50 or any(counts[50:]):
            raise InvalidPosition(_("Each player must have fifteen checkers."))
        theirs, mine = ((CHECKERS - sum(side), *side) for side in (counts[:25], counts[25:50]))
        return cls(mine, theirs)

    @property
    def id(self) -> str:
        """GNU Backgammon's position ID, with the mover on roll."""
        return _id_of(self.theirs[1:] + self.mine[1:])

    def flipped(self) -> "Position":
        """The same checkers with the other player to move."""
        return Position(self.theirs, self.mine)

    @property
    def pips(self) -> tuple[int, int]:
        """The pips that the mover, and then the opponent, need to bear everything off."""
        points = range(BAR + 1)
        return sum(map(mul, points, self.mine)), sum(map(mul, points, self.theirs))

    @property
    def is_race(self) -> bool:
        """Whether the two sides have passed each other, so that nothing can be hit."""
        return rearmost(self.mine) < opposite(rearmost(self.theirs))

    @property
    def is_won(self) -> bool:
        """Whether the mover has borne off every checker."""
        return self.mine[OFF] == CHECKERS
