"""Countries by their two-letter codes, named in the reader's language."""

from functools import cache

from django.utils.translation import get_language

from common.sorting import in_order

# Unicode's list also has unions, and codes for testing.
_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


def names() -> dict[str, str]:
    """In the order of the names."""
    return _names(get_language())


def choices() -> list[tuple[str, str]]:
    return [("", "–"), *names().items()]


def flag(code: str) -> str:
    return "".join(chr(ord("🇦") + ord(letter) - ord("A")) for letter in code)


@cache
def _names(language: str) -> dict[str, str]:
    from babel import Locale

    named = Locale.parse(language, sep="-").territories.items()
    countries = (each for each in named if each[0].isalpha() and each[0] not in _NOT_COUNTRIES)
    return dict(in_order(countries, lambda each: each[1]))
