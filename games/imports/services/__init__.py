"""Every write to imported matches."""

from .dating import answer_dates, date_questions, set_date, settle_dates
from .owning import delete_import, set_private
from .storing import Outcome, claim_names, store
from .uploads import accept_upload, read_waiting_files

__all__ = [
    "Outcome",
    "accept_upload",
    "answer_dates",
    "claim_names",
    "date_questions",
    "delete_import",
    "read_waiting_files",
    "set_date",
    "set_private",
    "settle_dates",
    "store",
]
