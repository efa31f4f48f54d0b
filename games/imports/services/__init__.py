"""Every write to imported matches."""

from .storing import Outcome, claim_names, delete_import, set_private, store
from .uploads import accept_upload, read_waiting_files

__all__ = [
    "Outcome",
    "accept_upload",
    "claim_names",
    "delete_import",
    "read_waiting_files",
    "set_private",
    "store",
]
