"""One position with its cube and score, as an XGID or as GNU Backgammon's two IDs."""

import base64
import re
from dataclasses import dataclass, field

from games.engine import BAR, Cube, InvalidPosition, Position, Roll
from games.engine.errors import gettext_noop as _
from games.engine.position import Side
from games.engine.scoring import MAX_CUBE

from .record import high_first

_XGID = re.compile(
    r"([-a-pA-P]{26}):(\d\d?):(-1|0|1):(-1|1):([0-6]{2}|D)"
    r":(\d{1,4}):(\d{1,4}):([0-3]):(\d{1,4})(?::\d\d?)?",
    re.ASCII,
)
_GNU_ID = re.compile(
    r"(?:(?:gnubg|position)\s*id\s*[:=]?\s*)?([a-z\d+/]{14})"
    r"(?:[\s:]*(?:match\s*id\s*:?\s*)?([a-z\d+/]{12}))?",
    re.ASCII | re.IGNORECASE,
)
# The fields of a match ID, from its lowest bit up.
_MATCH_ID_BITS = {
    "cube": 4,
    "owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "state": 3,
    "to_act": 1,
    "doubled": 1,
    "resigned": 2,
    "die_0": 3,
    "die_1": 3,
    "length": 15,
    "score_0": 15,
    "score_1": 15,
    "no_jacoby": 1,
}


@dataclass(frozen=True, slots=True)
class Diagram:
    """`position` is seen from `on_roll`. Seat 1 is the lower player in both programs' boards."""

    position: Position = field(default_factory=Position.initial)
    on_roll: int = 1
    dice: Roll | None = None
    doubled: bool = False
    cube: Cube = field(default_factory=Cube)
    length: int = 0
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False

    def __post_init__(self) -> None:
        if self.dice and not all(1 <= die <= 6 for die in self.dice):
            raise InvalidPosition(_("A roll is two dice, each from 1 to 6."))
        if self.cube.value > MAX_CUBE:
            raise InvalidPosition(_("The cube cannot go past %(top)s."), top=MAX_CUBE)
        if self.length and max(self.score) >= self.length:
            raise InvalidPosition(_("At that score the match is already over."))

    @property
    def sides(self) -> tuple[Side, Side]:
        mine, theirs = self.position.mine, self.position.theirs
        return (theirs, mine) if self.on_roll else (mine, theirs)

    @property
    def xgid(self) -> str:
        upper, lower = self.sides
        counts = [-upper[BAR], *(lower[p] - upper[25 - p] for p in range(1, BAR)), lower[BAR]]
        board = "".join(chr(64 + n) if n > 0 else chr(96 - n) if n else "-" for n in counts)
        dice = "D" if self.doubled else "{}{}".format(*self.dice or (0, 0))
        fields = (
            board,
            self.cube.value.bit_length() - 1,
            {None: 0, 0: -1, 1: 1}[self.cube.owner],
            1 if self.on_roll else -1,
            dice,
            *reversed(self.score),
            int(self.crawford) if self.length else self.jacoby + 2 * self.beavers,
            self.length,
            10,
        )
        return "XGID=" + ":".join(map(str, fields))

    @property
    def gnu_id(self) -> str:
        dice = self.dice or (0, 0)
        fields = {
            "cube": self.cube.value.bit_length() - 1,
            "owner": 3 if self.cube.owner is None else self.cube.owner,
            "on_roll": self.on_roll,
            "crawford": self.crawford,
            "state": 1,
            "to_act": self.on_roll ^ self.doubled,
            "doubled": self.doubled,
            "die_0": dice[0],
            "die_1": dice[1],
            "length": self.length,
            "score_0": self.score[0],
            "score_1": self.score[1],
            "no_jacoby": not self.jacoby,
        }
        bits = 0
        for name, width in reversed(_MATCH_ID_BITS.items()):
            bits = bits << width | min(fields.get(name, 0), 2**width - 1)
        return f"{self.position.id}:{base64.b64encode(bits.to_bytes(9, 'little')).decode()}"


def read_diagram(text: str) -> Diagram:
    """An XGID, a position ID, or a position ID and match ID. Raises `InvalidPosition`."""
    text = text.strip()[:2000]
    if xgid := _XGID.search(text):
        return _from_xgid(*xgid.groups())
    if gnu := _GNU_ID.fullmatch(text):
        position = Position.from_id(gnu[1])
        return _from_match_id(position, gnu[2]) if gnu[2] else Diagram(position)
    raise InvalidPosition(
        _(
            "That is neither an XGID, like XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10, "
            "nor a GNU ID, like 4HPwATDgc/ABMA:cInlAAAAAAAE."
        )
    )


def _from_xgid(board: str, cube: str, owner: str, turn: str, dice: str, *numbers: str) -> Diagram:
    if board[0].isupper() or board[-1].islower():
        raise InvalidPosition(_("A checker is on the wrong player’s bar."))
    lower = [ord(letter) - 64 if letter.isupper() else 0 for letter in board[1:]]
    upper = [ord(letter) - 96 if letter.islower() else 0 for letter in reversed(board[:-1])]
    position = Position((15 - sum(lower), *lower), (15 - sum(upper), *upper))
    lower_score, upper_score, flags, length = map(int, numbers)
    return Diagram(
        position if turn == "1" else position.flipped(),
        on_roll=int(turn == "1"),
        dice=None if dice in ("00", "D") else high_first((int(dice[0]), int(dice[1]))),
        doubled=dice == "D",
        cube=Cube(2 ** int(cube), {"0": None, "1": 1, "-1": 0}[owner]),
        length=length,
        score=(upper_score, lower_score),
        crawford=bool(length and flags & 1),
        jacoby=bool(not length and flags & 1),
        beavers=bool(not length and flags & 2),
    )


def _from_match_id(position: Position, match_id: str) -> Diagram:
    bits = int.from_bytes(base64.b64decode(match_id), "little")
    found = {}
    for name, width in _MATCH_ID_BITS.items():
        bits, found[name] = divmod(bits, 2**width)
    dice = (found["die_0"], found["die_1"])
    return Diagram(
        position,
        on_roll=found["on_roll"],
        dice=high_first(dice) if any(dice) else None,
        doubled=bool(found["doubled"]),
        cube=Cube(2 ** found["cube"], found["owner"] if found["owner"] < 2 else None),
        length=found["length"],
        score=(found["score_0"], found["score_1"]),
        crawford=bool(found["length"] and found["crawford"]),
        jacoby=not found["length"] and not found["no_jacoby"],
    )
