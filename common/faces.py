"""A player's picture, or the face that their name draws for them from `static/img/faces.svg`."""

from functools import lru_cache
from hashlib import sha256

from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

# How many of each the style sheet and the drawing have.
_BACKDROPS = 12
_FEATURES = {"head": 2, "eyes": 6, "mouth": 6, "hat": 10}


@lru_cache(maxsize=4000)
def face(name: str, picture_id: str | None, size: str = "") -> SafeString:
    """It stands beside the name, so a screen reader passes over it."""
    if picture_id:
        url = reverse("accounts:picture", args=[picture_id])
        return format_html('<img class="face {}" src="{}" alt="" loading="lazy">', size, url)
    backdrop, *drawn = sha256(name.encode()).digest()
    features = (
        (static("img/faces.svg"), feature, number % count)
        for (feature, count), number in zip(_FEATURES.items(), drawn, strict=False)
    )
    return format_html(
        '<svg class="face backdrop-{} {}" viewBox="0 0 32 32" aria-hidden="true">{}</svg>',
        backdrop % _BACKDROPS,
        size,
        format_html_join("", '<use href="{}#{}{}"/>', features),
    )
