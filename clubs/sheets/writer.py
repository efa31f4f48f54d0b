"""CSV that a spreadsheet opens safely."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Rows = Iterable[Iterable[object]]


def write_csv(rows: Rows) -> bytes:
    return b"".join(stream_csv([rows]))


def stream_csv(batches: Iterable[Rows]) -> Iterator[bytes]:
    """UTF-8 with the mark that Excel needs. Text that looks like a formula gets a leading quote."""
    yield BOM_UTF8
    for rows in batches:
        text = io.StringIO()
        csv.writer(text).writerows(map(_inert, row) for row in rows)
        yield text.getvalue().encode()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
