"""Who plays whom, and who finishes where, in every format. No Django, no queries.

`lay_out` derives the whole state of an event from its `Spec`, its `Field` and the outcomes so
far. Nothing is pushed from one match to the next, so a correction is just another input.
"""

from .formats import default_rounds, draw, lay_out, lot, next_round
from .values import (
    BYE,
    UNDECIDED,
    Field,
    Fixture,
    Flight,
    Format,
    Layout,
    Outcome,
    Pair,
    PlayOff,
    Seat,
    Spec,
    Standing,
    State,
    TieBreak,
)

__all__ = [
    "BYE",
    "UNDECIDED",
    "Field",
    "Fixture",
    "Flight",
    "Format",
    "Layout",
    "Outcome",
    "Pair",
    "PlayOff",
    "Seat",
    "Spec",
    "Standing",
    "State",
    "TieBreak",
    "default_rounds",
    "draw",
    "lay_out",
    "lot",
    "next_round",
]
