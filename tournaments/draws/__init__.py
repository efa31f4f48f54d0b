"""Who plays whom, and who finishes where, in every format. No Django, no queries.

`Format.lay_out` derives the whole state of an event from its `Field` and the outcomes so far.
Nothing is pushed from one match to the next, so a correction is just another input.
"""

import hashlib

from common.modules import import_all

from . import formats
from .format import FORMATS, Format, Option, option
from .values import (
    BYE,
    UNDECIDED,
    Field,
    Fixture,
    Flight,
    Layout,
    Outcome,
    Pair,
    PlayOff,
    ReEntry,
    Seat,
    Standing,
    State,
    TieBreak,
    Vacancy,
)

__all__ = [
    "BYE",
    "FORMATS",
    "UNDECIDED",
    "Field",
    "Fixture",
    "Flight",
    "Format",
    "Layout",
    "Option",
    "Outcome",
    "Pair",
    "PlayOff",
    "ReEntry",
    "Seat",
    "Standing",
    "State",
    "TieBreak",
    "Vacancy",
    "all_formats",
    "all_options",
    "lot",
    "option",
]

import_all(formats)


def all_formats() -> list[type[Format]]:
    """Those that a director chooses among for a tournament."""
    return sorted(
        (f for f in FORMATS.values() if not f.is_standing), key=lambda each: each.position
    )


def all_options() -> dict[str, Option]:
    """By name. Formats that share a name share the option."""
    return {name: option for each in all_formats() for name, option in each.options().items()}


def lot(seed: str, name: str) -> str:
    """A name's ticket in a random draw, lowest first. Anybody can check it with `sha256sum`."""
    return hashlib.sha256(f"{seed}:{name}".encode()).hexdigest()
