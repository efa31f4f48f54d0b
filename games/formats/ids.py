"""One position with its cube and score, as an XGID or as GNU Backgammon's two IDs."""

import base64
import re
from dataclasses import dataclass, field, replace

from common.text import visible_text
from games.engine import BAR, Cube, InvalidPosition, Position, Roll
from games.engine.errors import gettext_noop as _
from games.engine.position import Side
from games.engine.scoring import MAX_CUBE

from .record import high_first

_XGID = re.compile(
    r"(?:XGID\s*[=:]?\s*|(?<![-\w]))([-a-pA-P]{26}):(\d\d?):(-1|0|1):(-1|1):([0-6]{2}|DD?|B|R)"
    r":(\d{1,4}):(\d{1,4}):([0-3]):(\d{1,4})(?::(\d\d?))?(?!:?\d)",
    re.ASCII,
)
_LETTER = r"[a-z\d+/]"
_FLAGS = re.ASCII | re.IGNORECASE
# Alone, the two IDs may come in either order. In other text, each follows a label.
_BARE_IDS = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        rf"(?P<position>{_LETTER}{{14}})(?:[\s:]*(?P<match>{_LETTER}{{12}}))?",
        rf"(?P<match>{_LETTER}{{12}})[\s:]+(?P<position>{_LETTER}{{14}})",
    )
]
_POSITION_ID = re.compile(
    rf"(?:^|id\s*[:=]?\s*)({_LETTER}{{14}})(?:(?=match)|\s*:\s*(\S+)|\s+({_LETTER}{{12}})$|(?!\w))",
    _FLAGS,
)
_MATCH_ID = re.compile(rf"match[\s_-]*id\s*[:=]?\s*({_LETTER}{{0,12}}\w*)", _FLAGS)
_OTHER_ID = re.compile(rf"id\s*[:=]\s*({_LETTER}{{12}})(?!{_LETTER})", _FLAGS)
_DASHES = str.maketrans("\u2010\u2011\u2212", "---")
_REDOUBLES = {"B": 4, "R": 8}

NO_LIMIT = 1024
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
    """`position` is seen from `on_roll`. Seat 1 is the lower player in both programs' boards.

    A game without the cube has a `cube_limit` of 1. A `note` tells whoever pasted an ID how it was
    read, where that is not just as it stands.
    """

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
    cube_limit: int = NO_LIMIT
    note: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if self.dice and not all(1 <= die <= 6 for die in self.dice):
            raise InvalidPosition(_("A roll is two dice, each from 1 to 6."))
        if self.cube.value > MAX_CUBE:
            raise InvalidPosition(_("The cube cannot go past %(top)s."), top=MAX_CUBE)
        if self.dice and self.doubled:
            raise InvalidPosition(_("A player cannot double after rolling."))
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
            self.cube_limit.bit_length() - 1,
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
    """An XGID or GNU Backgammon's IDs, alone or as programs print them.

    Raises `InvalidPosition`.
    """
    text = visible_text(text[:2000]).translate(_DASHES)
    if xgid := _XGID.search(text):
        return _from_xgid(*xgid.groups())
    if ids := _gnu_ids(text):
        position = Position.from_id(ids[0])
        return Diagram(position) if ids[1] is None else _from_match_id(position, ids[1])
    raise InvalidPosition(
        _(
            "That is neither an XGID, like XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10, "
            "nor a GNU ID, like 4HPwATDgc/ABMA:cInlAAAAAAAE."
        )
    )


def has_id(text: str) -> bool:
    return bool(_XGID.search(text) or re.search(r"position.id\s*:", text, _FLAGS))


def xgid_position(board: str) -> Position:
    """The checkers in an XGID, seen by the lower player."""
    if board[0].isupper() or board[-1].islower():
        raise InvalidPosition(_("A checker is on the wrong player’s bar."))
    lower = [ord(letter) - 64 if letter.isupper() else 0 for letter in board[1:]]
    upper = [ord(letter) - 96 if letter.islower() else 0 for letter in reversed(board[:-1])]
    return Position((15 - sum(lower), *lower), (15 - sum(upper), *upper))


def _gnu_ids(text: str) -> tuple[str, str | None] | None:
    """The position ID, and whatever stands where a match ID belongs."""
    for pattern in _BARE_IDS:
        if bare := pattern.fullmatch(text.strip("\"'“”`.")):
            return bare["position"], bare["match"]
    found = _POSITION_ID.search(text)
    if not found:
        return None
    labelled = _MATCH_ID.search(text) or _OTHER_ID.search(text)
    match_id = labelled[1] if labelled else found[2] or found[3]
    # A position ID with no label, and then something else, may be a pair that was cut short.
    return None if match_id is None and not found.start(1) else (found[1], match_id)


def _from_xgid(board: str, cube: str, owner: str, turn: str, dice: str, *numbers: str) -> Diagram:
    position = xgid_position(board)
    lower_score, upper_score, flags, length = map(int, numbers[:4])
    diagram = Diagram(
        position if turn == "1" else position.flipped(),
        on_roll=int(turn == "1"),
        dice=high_first((int(dice[0]), int(dice[1]))) if dice.isdigit() and int(dice) else None,
        doubled=dice.startswith("D"),
        cube=Cube(2 ** int(cube), {"0": None, "1": 1, "-1": 0}[owner]),
        length=length,
        score=(upper_score, lower_score),
        crawford=bool(length and flags & 1),
        jacoby=bool(not length and flags & 1),
        beavers=bool(not length and flags & 2),
        cube_limit=2 ** int(numbers[4]) if numbers[4] else NO_LIMIT,
    )
    return _redoubled(diagram, _REDOUBLES[dice]) if dice in _REDOUBLES else diagram


def _redoubled(diagram: Diagram, factor: int) -> Diagram:
    return replace(
        diagram,
        doubled=False,
        cube=Cube(diagram.cube.value * factor, 1 - diagram.on_roll),
        note=_(
            "In that ID a double has been beavered. This is the position once the cube is "
            "settled, with the doubler to roll."
        ),
    )


def _from_match_id(position: Position, match_id: str) -> Diagram:
    if not re.fullmatch(rf"{_LETTER}{{12}}", match_id, _FLAGS):
        raise InvalidPosition(_("A match ID is 12 letters, digits, + or /."))
    bits = int.from_bytes(base64.b64decode(match_id), "little")
    found = {}
    for name, width in _MATCH_ID_BITS.items():
        bits, found[name] = divmod(bits, 2**width)
    dice = (found["die_0"], found["die_1"])
    diagram = Diagram(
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
    if found["resigned"]:
        return replace(diagram, note=_("That ID also offers a resignation, which is left out."))
    # Only in a beaver or a raccoon does the cube turn while the doubler's opponent holds it.
    redoubled = diagram.doubled and diagram.cube.owner == 1 - diagram.on_roll
    return _redoubled(diagram, 2) if redoubled else diagram
