"""Alphabetical order as the reader's language has it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.utils.translation import get_language

from common.names import search_key

T = TypeVar("T")

# Most languages file an accented letter with its plain one. These put it after all of those.
_AFTER = "\U0010ffff"
_OWN_LETTERS = {"tr": {"ç": "c", "ğ": "g", "ı": "h", "ö": "o", "ş": "s", "ü": "u"}}
_TAILORING = {
    language: {
        each: plain + _AFTER for own, plain in letters.items() for each in (own, own.upper())
    }
    for language, letters in _OWN_LETTERS.items()
}
_KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}


def in_order(items: Iterable[T], name_of: Callable[[T], object] = str) -> list[T]:
    """Kanji are left in their code's order, since a name does not say how it is read."""
    tailoring = _TAILORING.get(get_language())

    def key(item: T) -> tuple[str, str]:
        name = str(name_of(item))
        if tailoring:
            return "".join(tailoring.get(each) or search_key(each) or each for each in name), name
        return search_key(name).translate(_KATAKANA_AS_HIRAGANA), name

    return sorted(items, key=key)
