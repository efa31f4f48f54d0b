"""From a file or pasted text to rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from common.messages import message as _
from common.messages import message_of
from common.text import decode_text

from .table import MAX_ROWS, TOO_MANY_ROWS, SheetError, tidy
from .workbook import SIGNATURES, read_workbook

_HEADER_WITHIN = 30
_SEPARATOR_HINT = re.compile(r'"?sep=."?\s*')
_FENCE = re.compile(r"\s*(```|~~~)[\w`~]*\s*")
_RULE = re.compile(r"[\s|+:=-]+")


@dataclass(frozen=True)
class Grid:
    """One way to see the source as a table: a workbook's sheet, or text by one separator.

    Only the one that turns out to be right is read to its end.
    """

    source: Callable[[], Iterable[Sequence[str]]]
    sheet: str = ""
    separator: str = ""

    @cached_property
    def head(self) -> list[list[str]]:
        """The rows among which a header may be."""
        with suppress(SheetError):
            return list(islice(self.rows(), _HEADER_WITHIN))
        return []

    def rows(self) -> Iterator[list[str]]:
        rest = iter(self.source())
        try:
            for row in islice(rest, MAX_ROWS):
                yield [tidy(cell) for cell in row]
            if any(any(row) for row in rest):
                raise SheetError(TOO_MANY_ROWS)
        except csv.Error as error:
            raise SheetError(
                _("This is not a table that can be read: %(error)s.", error=message_of(error))
            ) from error


def read_grids(source: bytes | str) -> list[Grid]:
    if isinstance(source, bytes) and source.startswith(SIGNATURES):
        return [Grid(rows.copy, sheet=name) for name, rows in read_workbook(source).items()]
    lines = _lines(source if isinstance(source, str) else _text(source))
    # What has no place in the table becomes an empty line, so that rows keep their numbers.
    if any("|" in line and "-" in line and _RULE.fullmatch(line) for line in lines):
        barred = [line if "|" in line and not _RULE.fullmatch(line) else "" for line in lines]
        return [Grid(partial(map, _markdown_cells, barred))]
    lines = [
        "\n" if _RULE.fullmatch(line) or _SEPARATOR_HINT.fullmatch(line) else line for line in lines
    ]
    return [
        Grid(partial(csv.reader, lines, delimiter=mark, skipinitialspace=True), separator=mark)
        for mark in "\t,;|"
    ]


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"\\([|*_])", r"\1", cell) for cell in cells]


def _text(data: bytes) -> str:
    text = decode_text(data)
    if text.startswith("%PDF") or ("\0" in text and re.search(r"[\x01-\x08\x0e-\x19]", text)):
        raise SheetError(_("This is neither plain text nor a workbook. Save it as CSV (UTF-8)."))
    return text


def _lines(text: str) -> list[str]:
    """If the text has code fences, only what is inside them."""
    lines = list(io.StringIO(text.replace("\0", "").lstrip("\ufeff"), newline=None))
    fences = [bool(_FENCE.fullmatch(line)) for line in lines]
    paired = sum(fences) > 1
    kept, inside = [], False
    for line, is_fence in zip(lines, fences, strict=True):
        inside ^= is_fence
        kept.append("\n" if is_fence or (paired and not inside) else line)
    return kept
