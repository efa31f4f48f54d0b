"""What one die allows.

A turn's search visits hundreds of positions, so here both sides are packed into one integer, a
byte for each count, and moving a checker is one addition.
"""

from collections.abc import Sequence

from .notation import Move
from .position import BAR, HOME, OFF, Side, opposite

Packed = int

EVERYWHERE = range(BAR, OFF, -1)

_SIDE = BAR + 1
_MINE: int = 256**_SIDE - 1


def pack(mine: Side, theirs: Side = ()) -> Packed:
    return int.from_bytes(bytes(mine + theirs), "little")


def unpack(packed: Packed) -> tuple[Side, Side]:
    counts = tuple(packed.to_bytes(2 * _SIDE, "little"))
    return counts[:_SIDE], counts[_SIDE:]


def only_mine(packed: Packed) -> Packed:
    return packed & _MINE


def borne_off(packed: Packed) -> int:
    return packed & 255


def _with_change(start: int, end: int, hit: bool) -> tuple[Move, int]:
    change = 256**end - 256**start
    if hit:
        change += 256 ** (_SIDE + BAR) - 256 ** (_SIDE + opposite(end))
    return Move(start, end, hit), change


# By start, end, and whether it hits.
_MOVES = [
    [[_with_change(start, end, hit) for hit in (False, True)] for end in range(start)]
    for start in range(_SIDE)
]


def single_moves(
    packed: Packed, die: int, starts: Sequence[int] = EVERYWHERE
) -> list[tuple[Move, Packed]]:
    """Each move that one die allows from these points, with the checkers after it."""
    counts = packed.to_bytes(2 * _SIDE, "little")
    rearmost = ((packed & _MINE).bit_length() - 1) // 8
    found = []
    for start in (BAR,) if rearmost == BAR else starts:
        if not counts[start]:
            continue
        end = start - die
        if end > OFF:
            guards = counts[-1 - end]
            if guards > 1:
                continue
            move, change = _MOVES[start][end][guards]
        elif rearmost <= HOME and (end == OFF or start == rearmost):
            move, change = _MOVES[start][OFF][False]
        else:
            continue
        found.append((move, packed + change))
    return found
