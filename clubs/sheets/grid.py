"""From a file or pasted text to rows of cells under known column names."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from common.messages import message as _
from common.messages import message_of
from common.names import search_key
from common.text import decode_text

from .table import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS, Row, SheetError, tidy
from .workbook import SIGNATURES, read_workbook

_HEADER_WITHIN = 30
_SEPARATOR_HINT = re.compile(r'"?sep=."?\s*')
_FENCE = re.compile(r"\s*(```|~~~)[\w`~]*\s*")
_RULE = re.compile(r"[\s|+:=-]+")

Synonyms = Mapping[str, Sequence[str]]
"""For each column, the headers that mean it, best first, as `plain_header` spells them."""


@dataclass(frozen=True)
class Grid:
    """One way to see the source as a table: a workbook's sheet, or text by one separator."""

    rows: list[list[str]]
    sheet: str = ""
    separator: str = ""


@dataclass(frozen=True)
class Header:
    grid: Grid
    position: int
    columns: dict[str, int]

    def rows(self) -> list[Row]:
        header = self.grid.rows[self.position]
        plain = [plain_header(cell) for cell in header]
        for index in self.columns.values():
            if plain.count(plain[index]) > 1:
                raise SheetError(
                    _(
                        "Row %(row)s: two columns are headed “%(heading)s”. Rename one.",
                        row=self.position + 1,
                        heading=header[index],
                    )
                )
        overflow = _("it has more cells than the header (is a comma missing its quotes?)")
        return [
            Row(
                number,
                {name: cells[i] for name, i in self.columns.items() if i < len(cells)},
                overflow if any(cells[len(header) :]) else "",
            )
            for number, cells in enumerate(self.grid.rows[self.position + 1 :], self.position + 2)
            if any(cells) and cells != header
        ]


def read_grids(source: bytes | str) -> list[Grid]:
    if isinstance(source, bytes) and source.startswith(SIGNATURES):
        return [Grid(_tidied(rows), sheet=name) for name, rows in read_workbook(source).items()]
    lines = _lines(source if isinstance(source, str) else _text(source))
    # What has no place in the table becomes an empty line, so that rows keep their numbers.
    if any("|" in line and "-" in line and _RULE.fullmatch(line) for line in lines):
        barred = [line if "|" in line and not _RULE.fullmatch(line) else "" for line in lines]
        cells = (re.split(r"(?<!\\)\|", line.strip().removeprefix("|")) for line in barred)
        return [Grid(_tidied([re.sub(r"\\([|*_])", r"\1", c) for c in row] for row in cells))]
    lines = [
        "\n" if _RULE.fullmatch(line) or _SEPARATOR_HINT.fullmatch(line) else line for line in lines
    ]
    try:
        return [
            Grid(_tidied(csv.reader(lines, delimiter=mark, skipinitialspace=True)), separator=mark)
            for mark in "\t,;|"
        ]
    except csv.Error as error:
        raise SheetError(
            _("This is not a table that can be read: %(error)s.", error=message_of(error))
        ) from error


def find_headers(grids: list[Grid], synonyms: Synonyms) -> list[Header]:
    """The rows that name any column, those that name most first."""
    found = [
        Header(grid, position, columns)
        for grid in grids
        for position, cells in enumerate(grid.rows[:_HEADER_WITHIN])
        if (columns := _columns(cells, synonyms))
    ]
    return sorted(found, key=lambda header: -len(header.columns))


def plain_header(header: str) -> str:
    """Lower case letters and digits only, without accents or any note in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", search_key(header[:100]))


def _columns(cells: list[str], synonyms: Synonyms) -> dict[str, int]:
    plain = [plain_header(cell) for cell in cells[:MAX_COLUMNS]]
    found = {}
    for name, spellings in synonyms.items():
        matches = [plain.index(spelling) for spelling in spellings if spelling in plain]
        if matches:
            found[name] = matches[0]
    return found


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


def _tidied(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    rest = iter(rows)
    grid = [[tidy(cell) for cell in row] for row in islice(rest, MAX_ROWS)]
    if any(any(row) for row in rest):
        raise SheetError(TOO_MANY_ROWS)
    return grid
