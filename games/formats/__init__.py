"""Match files and position IDs. Whatever is read has been replayed by our own rules."""

from .draft import MAX_FILE_BYTES, MatchFileError
from .ids import NO_LIMIT, Diagram, read_diagram
from .live import record_of
from .mat_writer import write_mat
from .reading import read_match
from .record import Act, GameRecord, MatchRecord, Step
from .sgf import write_sgf

__all__ = [
    "MAX_FILE_BYTES",
    "NO_LIMIT",
    "Act",
    "Diagram",
    "GameRecord",
    "MatchFileError",
    "MatchRecord",
    "Step",
    "read_diagram",
    "read_match",
    "record_of",
    "write_mat",
    "write_sgf",
]
