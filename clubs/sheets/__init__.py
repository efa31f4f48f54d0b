"""Read and write the spreadsheets that directors keep. No Django, no queries."""

from .cells import DateOrder
from .columns import Column, UnclearColumns
from .reading import AmbiguousDates, Sheet
from .results import RESULT_ROLES, PastResult, read_results
from .rosters import ROSTER_ROLES, Person, read_roster
from .table import SheetError
from .writer import stream_csv, write_csv

__all__ = [
    "RESULT_ROLES",
    "ROSTER_ROLES",
    "AmbiguousDates",
    "Column",
    "DateOrder",
    "PastResult",
    "Person",
    "Sheet",
    "SheetError",
    "UnclearColumns",
    "read_results",
    "read_roster",
    "stream_csv",
    "write_csv",
]
