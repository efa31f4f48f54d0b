"""What a player may be called."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.names import login_key, name_key, search_key, with_name

__all__ = [
    "LONGEST_USERNAME",
    "appearance",
    "login_key",
    "name_key",
    "search_key",
    "validate_username",
    "with_name",
]

LONGEST_USERNAME = 30

# Greek and Cyrillic letters that pass for Latin ones, as capitals and as small letters.
_LOOK_ALIKES = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχАВЕЅІЈКМНОРСТУХԚԜаеѕіјкорсухһԁԛԝӏıɑɡ",
    "ABEZHIKMNOPTYXaikvopuxABESIJKMHOPCTYXQWaesijkopcyxhdqwliag",
)


def appearance(name: str) -> str:
    """The same for names that a reader could take for each other."""
    letters = unicodedata.normalize("NFKD", name).translate(_LOOK_ALIKES).casefold()
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    # A capital I is a small l in most typefaces, and case is folded away, so i and l are one.
    return plain.translate(_LOOK_ALIKES).replace("l", "i")


def validate_username(name: str) -> None:
    if not re.fullmatch(rf"\w[\w.-]{{0,{LONGEST_USERNAME - 1}}}", name):
        raise ValidationError(
            _("A name is up to 30 letters, digits, dots, dashes and underscores, with no spaces.")
        )


def without_name(text: str, name: str, replacement: str, *, any_case: bool = True) -> str:
    """What somebody wrote, with each use of an account's name as a whole word replaced."""
    whole_word = rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)"
    return re.sub(whole_word, replacement, text, flags=re.IGNORECASE if any_case else 0)
