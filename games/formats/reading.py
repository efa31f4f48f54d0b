"""Reading a match in any format, which is told by its content and never by its name."""

import re

from common.messages import message as _
from common.text import decode_text

from .binary import read_bgf, read_xg
from .draft import MAX_FILE_BYTES, MatchFileError
from .mat_reader import read_mat
from .record import MatchRecord
from .replay import replay
from .sgf import read_sgf

# What a web page, a mail or a word processor makes of spaces and line ends, or slips between them.
_PLAIN = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x0C, 0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys([0, 0x1A, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
}
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_SGF = re.compile(r"\A\s*\(\s*;|^\(;[A-Z]{2}\[", re.MULTILINE)


def read_match(data: bytes) -> MatchRecord:
    """Raises `MatchFileError` for what cannot be read; lesser faults are the record's warnings."""
    if len(data) > MAX_FILE_BYTES:
        raise MatchFileError(
            _("A match file may be up to %(megabytes)s MB.", megabytes=MAX_FILE_BYTES // 2**20)
        )
    if not data.strip():
        raise MatchFileError(_("The file is empty."))
    if data.startswith(b"RGMH"):
        return replay(read_xg(data))
    if data.startswith(b"{") and b'"BGF"' in data[:200]:
        return replay(read_bgf(data))
    text = _COLOUR.sub("", decode_text(data)).translate(_PLAIN)
    return replay(read_sgf(text) if _SGF.search(text[:2000]) else read_mat(text))
