"""Read and write the spreadsheets that directors keep. No Django, no queries."""

from .cells import DateOrder
from .readers import AmbiguousDates, PastResult, Person, Sheet, read_results, read_roster
from .table import SheetError
from .writer import stream_csv, write_csv

__all__ = [
    "AmbiguousDates",
    "DateOrder",
    "PastResult",
    "Person",
    "Sheet",
    "SheetError",
    "read_results",
    "read_roster",
    "stream_csv",
    "write_csv",
]
