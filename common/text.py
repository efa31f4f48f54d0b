"""Text from people's files. Needs no Django."""

import re

import rs_chardet
import webencodings

# Windows' ą is ISO's š, so only an ś or a ź shows the detector that Polish names are from Windows.
_LIKELIER = {"ISO-8859-2": "windows-1250"}

# Persian and Indic words and many emoji are spelt with joiners, and some flags with tag characters.
_JOINERS = "\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080)))
_LOOSE_JOINERS = re.compile(r"(?<![^\0-\x7f])[\u200c\u200d\U000e0020-\U000e007f]+")

_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_WORD = rf"\w*{_RIGHT_TO_LEFT}(?:{_RIGHT_TO_LEFT}|[\w\u200c\u200d])*"
_PHRASE = re.compile(rf"(?<!\w){_WORD}(?:[ .,!?'-]+{_WORD})*")
_HAS_RIGHT_TO_LEFT = re.compile(_RIGHT_TO_LEFT)


def isolated(sentence: str) -> str:
    """One of the site's own sentences, with each right-to-left name in it set apart.

    Otherwise the name would turn round the score or the date that follows it.
    """
    if not _HAS_RIGHT_TO_LEFT.search(sentence) or "\u2068" in sentence:
        return sentence
    return _PHRASE.sub("\u2068\\g<0>\u2069", sentence)


def decode_text(data: bytes) -> str:
    """As a browser does it. It never fails: what is not text comes out as nonsense."""
    guess = rs_chardet.detect_rs_enc_name(data)
    return str(webencodings.decode(data, _LIKELIER.get(guess, guess))[0])


def visible_text(text: str) -> str:
    """One line with single spaces, without the invisible characters that its spelling can spare."""
    kept = "".join(filter(_is_spelling, " ".join(text.split())))
    return " ".join(_LOOSE_JOINERS.sub("", kept).split())


def _is_spelling(char: str) -> bool:
    # An emoji may be newer than this Python, which then takes it for unprintable.
    return char.isprintable() or char in _JOINERS or "\U0001f000" <= char <= "\U0001faff"
