"""Small pieces of pages that mostly look as they did a moment ago."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


def fragment(template: str, **values: Hashable) -> SafeString:
    """A template that sees these plain values and nothing else, rendered once for each set of them.

    So it cannot be out of date. It must show no time of day, and no text whose line breaks matter.
    """
    return _rendered(template, get_language(), tuple(values.items()))


@lru_cache(maxsize=4000)
def _rendered(template: str, language: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    lines = render_to_string(template, dict(values)).split("\n")
    # In a long table, half of the bytes would be the template's indentation.
    return mark_safe(" ".join(filter(None, map(str.strip, lines))))
