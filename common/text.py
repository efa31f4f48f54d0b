"""Turning an uploaded file's bytes into text. Needs no Django."""

import rs_chardet
import webencodings


def decode_text(data: bytes) -> str:
    """As a browser does it. It never fails: what is not text comes out as nonsense."""
    # The two differ in a few letters, such as ą, and people's files come from Windows.
    encoding = rs_chardet.detect_rs_enc_name(data).replace("ISO-8859-2", "windows-1250")
    return str(webencodings.decode(data, encoding)[0])
