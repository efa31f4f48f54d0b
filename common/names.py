"""When two spellings are the same name. Needs no Django.

Three forms of a name, each of which forgives more than the one before: `login_key` finds an
account, `name_key` says that two names are the same, and `search_key` is for looking.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from common.text import visible_text

T = TypeVar("T")

# What keyboards and word processors put for one another, Arabic's yeh and kaf for Persian's too.
_SAME_MARKS = str.maketrans(
    "‘’‛ʻʼʹ′`´“”„‐‑‒–—−\u064a\u0643",
    "'''''''''" + '"""' + "------\u06cc\u06a9",
    "\u200c\u200d\ufe0e\ufe0f",
)
# Letters whose accent Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe"})


def login_key(name: str) -> str:
    """The same in any letter case. Accounts are stored under it, so it must never change."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_key(name: str) -> str:
    """The same however a name's capitals, spaces, apostrophes, dashes and accents were typed."""
    folded = login_key(visible_text(name).translate(_SAME_MARKS))
    # Turkish pairs its dotted and dotless i with other capitals, so all four count as one.
    folded = folded.replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFC", " ".join(folded.split()))


def search_key(name: str) -> str:
    """`name_key` without accents, which people leave out. Changing it needs a migration."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name_key(name)))
    return unicodedata.normalize("NFC", letters).translate(_PLAIN_LETTERS)


def with_name(name: str, candidates: Iterable[T], name_of: Callable[[T], str] = str) -> list[T]:
    """Those who have this name. Where it is held in two spellings, each finds its own."""
    key, spelling = name_key(name), login_key(visible_text(name))
    same = [each for each in candidates if key and name_key(name_of(each)) == key]
    return [each for each in same if login_key(name_of(each)) == spelling] or same
