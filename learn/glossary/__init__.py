"""The game's and the site's terms of art, and links to them."""

import re

from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.engine import STANDARD, VARIANTS

from . import events, game, study
from .term import Term

_VARIANTS = {
    key: Term(gettext_lazy(variant.label), gettext_lazy(variant.meaning))
    for key, variant in VARIANTS.items()
    if variant is not STANDARD
}
TERMS = game.TERMS | study.TERMS | events.TERMS | _VARIANTS

_LINK = re.compile(r"\[(?P<words>[^]]+)\](?:\((?P<key>[a-z-]+)\))?")


def term_url(key: str) -> str:
    if key not in TERMS:
        raise LookupError(f"The glossary has no term {key!r}.")
    return f"{reverse('learn:glossary')}#{key}"


def term_link(key: str, words: StrOrPromise = "") -> SafeString:
    """A link to a term, which shows its meaning on hover. `words` default to the term's name."""
    url = term_url(key)
    name, meaning, __ = TERMS[key]
    hint = _LINK.sub(r"\g<words>", str(meaning))
    return format_html('<a class="term" href="{}" title="{}">{}</a>', url, hint, words or name)


def with_terms(text: StrOrPromise) -> SafeString:
    """Text as HTML, with `[home board]` and `[hits](hit)` linked to the glossary."""

    def link(found: re.Match[str]) -> str:
        return term_link(found["key"] or slugify(found["words"]), mark_safe(found["words"]))

    return mark_safe(_LINK.sub(link, conditional_escape(text)))
