"""From a file or pasted text to rows of cells under known column names."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import charset_normalizer

from .writer import FORMULA_STARTS

MAX_ROWS = 20_000
_MAX_COLUMNS = 100
_MAX_UNPACKED = 50_000_000
_HEADER_WITHIN = 30
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

Grid = list[list[str]]
Synonyms = Mapping[str, Sequence[str]]
"""For each column, the headers that mean it, best first, as `_plain` spells them."""


class SheetError(ValueError):
    """The file cannot be read at all. The message says why."""


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: Mapping[str, str]
    overflow: bool = False
    """It has more cells than the header: usually a comma that needed quotes."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_rows(
    source: bytes | str, synonyms: Synonyms, required: Sequence[set[str]]
) -> list[Row] | None:
    """The rows under the first header that has one of the `required` sets of columns."""
    best: tuple[Grid, int, dict[str, int]] | None = None
    for grid in _grids(source):
        for position, cells in enumerate(grid[:_HEADER_WITHIN]):
            columns = _columns(cells, synonyms)
            if any(needed <= set(columns) for needed in required) and (
                best is None or len(columns) > len(best[2])
            ):
                best = grid, position, columns
    if best is None:
        return None
    grid, position, columns = best
    header = grid[position]
    for index in columns.values():
        if [_plain(cell) for cell in header].count(_plain(header[index])) > 1:
            raise SheetError(
                f"Row {position + 1}: two columns are headed “{header[index]}”. Rename one."
            )
    return [
        Row(
            number,
            {name: cells[i] for name, i in columns.items() if i < len(cells)},
            overflow=any(cells[len(header) :]),
        )
        for number, cells in enumerate(grid[position + 1 :], position + 2)
        if any(cells) and cells != header
    ]


def tidy(cell: object) -> str:
    """A cell as text, without stray spaces or the quote that `write_csv` adds."""
    text = unicodedata.normalize("NFC", "" if cell is None else str(cell))
    text = " ".join(re.sub(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\u200b\ufeff]", "", text).split())
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text


def _plain(header: str) -> str:
    """Lower case letters and digits only, without any note in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", header.casefold())


def _columns(cells: list[str], synonyms: Synonyms) -> dict[str, int]:
    plain = [_plain(cell) for cell in cells]
    found = {}
    for name, spellings in synonyms.items():
        matches = [plain.index(spelling) for spelling in spellings if spelling in plain]
        if matches:
            found[name] = matches[0]
    return found


def _grids(source: bytes | str) -> Iterator[Grid]:
    """Each way to see the source as a table: a workbook's sheets, or text by each separator."""
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        yield from _worksheets(source)
        return
    text = source if isinstance(source, str) else _decode(source)
    for separator in "\t,;|":
        lines = io.StringIO(text, newline=None)
        try:
            yield _limited(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise SheetError(f"This is not a table that can be read: {error}.") from error


def _decode(data: bytes) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise SheetError("This is an old .xls workbook. Save it as .xlsx or CSV.")
    # UTF-16 can pass for UTF-8, but is full of zeros.
    if data.count(0) * 8 < len(data) or not data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    best = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if best is None:
        raise SheetError("This is neither text nor an .xlsx workbook. Save it as CSV (UTF-8).")
    return str(best)


def _worksheets(data: bytes) -> list[Grid]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        if sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED:
            raise SheetError("This workbook is too large. Save the one sheet as CSV.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [
            _limited(sheet.iter_rows(min_row=1, max_col=_MAX_COLUMNS, values_only=True))
            for sheet in book.worksheets
        ]
    except SheetError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers meet.
        raise SheetError("This is not an .xlsx workbook. Save it as .xlsx or CSV.") from error


def _limited(rows: Iterator[Sequence[object]]) -> Grid:
    grid = [[tidy(cell) for cell in row] for row in islice(rows, MAX_ROWS)]
    if any(any(row) for row in islice(rows, 100)):
        raise SheetError(f"There are more than {MAX_ROWS:,} rows. Split the file.")
    return grid
