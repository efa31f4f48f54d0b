"""A workbook's cells as text, read in a process of its own.

The reader sets memory aside for every cell between the first value and the last, so one value
far from the rest can ask for gigabytes, and failing to get them ends the process.
"""

import io
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

from common.messages import from_json, message_of, to_json
from common.messages import message as _

from .table import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS, SheetError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MEMORY_CAP = 512 * 2**20
_SECONDS = 20
_MOST_TEXT = 10_000_000
_TOO_LARGE = _(
    "This workbook is too large, or has a value very far from the rest. Copy the "
    "list to a new workbook, or save it as CSV."
)


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden, by its name."""
    try:
        output = subprocess.run(
            [sys.executable, "-c", f"import {__name__} as module; module.serve()"],
            input=data,
            capture_output=True,
            cwd=Path(__file__).parents[2],
            timeout=_SECONDS,
            check=True,
        ).stdout
    except subprocess.SubprocessError as error:
        raise SheetError(_TOO_LARGE) from error
    answer = json.loads(output)
    if not isinstance(answer, dict):
        raise SheetError(from_json(answer))
    return answer


def serve() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))
    try:
        answer = json.dumps(_sheets(sys.stdin.buffer.read()))
    except SheetError as error:
        answer = json.dumps(to_json(message_of(error)))
    sys.stdout.write(answer if len(answer) <= _MOST_TEXT else json.dumps(to_json(_TOO_LARGE)))


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    import python_calamine as calamine

    found = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != calamine.SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end and sheet.end[0] >= MAX_ROWS:
                raise SheetError(
                    _(
                        "The sheet “%(sheet)s” has a value in row %(row)s. %(limit)s",
                        sheet=about.name,
                        row=f"{sheet.end[0] + 1:,}",
                        limit=TOO_MANY_ROWS,
                    )
                )
            rows = sheet.to_python(skip_empty_area=False)
            found[about.name] = [[*map(_text, islice(row, MAX_COLUMNS))] for row in rows]
    except calamine.PasswordError as error:
        raise SheetError(_("This workbook has a password. Save a copy without one.")) from error
    except calamine.CalamineError as error:
        damaged = _("This is not a workbook, or it is damaged. Save it again as .xlsx or CSV.")
        raise SheetError(_TOO_LARGE if "limit exceeded" in str(error) else damaged) from error
    return found


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
