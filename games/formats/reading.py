"""Reading a match in any format, which is told by its content and never by its name."""

import re

from common.text import decode_text

from .binary import read_bgf, read_xg
from .draft import MAX_FILE_BYTES, MatchFileError
from .mat_reader import read_mat
from .record import MatchRecord
from .replay import replay
from .sgf import read_sgf


def read_match(data: bytes) -> MatchRecord:
    """Raises `MatchFileError` for what cannot be read; lesser faults are the record's warnings."""
    if len(data) > MAX_FILE_BYTES:
        raise MatchFileError(f"A match file may be up to {MAX_FILE_BYTES // 2**20} MB.")
    if not data.strip():
        raise MatchFileError("The file is empty.")
    if data.startswith(b"RGMH"):
        return replay(read_xg(data))
    if data.startswith(b"{") and b'"BGF"' in data[:200]:
        return replay(read_bgf(data))
    text = decode_text(data).replace("\0", "")
    return replay(read_sgf(text) if re.match(r"\s*\(\s*;", text[:200]) else read_mat(text))
