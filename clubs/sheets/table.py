"""Rows of cells, and the limits on them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from common.messages import message as _
from common.text import visible_text

from .writer import FORMULA_STARTS

MAX_ROWS = 60_000
MAX_COLUMNS = 100
TOO_MANY_ROWS = _("A list can have %(limit)s rows at most. Split the file.", limit=f"{MAX_ROWS:,}")

_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_MARKDOWN = re.compile(r"(\*{1,3}|__|`)(?P<marked>[^*`]+)\1|\[(?P<linked>[^\[\]]+)\]\(\S+\)")


class SheetError(ValueError):
    """The file cannot be read at all. The message says why."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: Mapping[str, str]
    fault: str = ""
    """Why its cells cannot be trusted."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def tidy(cell: str) -> str:
    """A cell without stray spaces, Markdown's marks, or the quote that `write_csv` adds."""
    if not cell.isprintable():
        cell = visible_text(_TERMINAL_COLOURS.sub("", cell))
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    for __ in ("emphasis", "link"):
        if found := _MARKDOWN.fullmatch(text):
            text = (found["marked"] or found["linked"]).strip()
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text
