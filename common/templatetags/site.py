"""Tags that every template has without loading them."""

import re
import secrets
from html import unescape
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template.defaultfilters import stringfilter
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from common import faces, markdown
from common.fragments import fragment
from common.links import mail_url, share_url
from common.live.parts import Part, Source
from common.sorting import in_order
from common.submissions import KEY_FIELD
from common.text import isolated

register = template.Library()
register.filter(in_order)
register.simple_tag(fragment)
register.filter("markdown", markdown.as_html)
register.filter("markdown_words", markdown.as_line)
register.filter("isolated", stringfilter(isolated), is_safe=True)

_NOT_WORTH_RETURNING_TO = ("/signin/", "/signup/", "/reset/", "/setup/")


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag, and with it the key by which `common.submissions` knows a form sent twice."""
    html = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(html, CsrfTokenNode().render(context), KEY_FIELD, secrets.token_hex(12))


@register.simple_tag
def player(player: Any, face: bool = True) -> str:
    """A player's face and name, as a link if they have a profile."""
    return fragment(
        "parts/player.html",
        name=player.name,
        linked=bool(player.key),
        automated=player.automated,
        face=face and faces.face(player.name, player.picture_id),
    )


@register.simple_tag
def face(player: Any, size: str = "") -> str:
    """Of a player, or of anything with a `name` and a `picture_id`."""
    return faces.face(player.name, player.picture_id, size)


@register.inclusion_tag("parts/share.html", takes_context=True)
def share_link(context: template.Context, path: str, label: str) -> dict[str, Any]:
    """A link for other people, with a button that copies it."""
    return {"url": share_url(context["request"], path), "label": label}


@register.simple_block_tag
def markup(content: str) -> str:
    """With `as`, keeps a piece of a page, such as a linked name, for a sentence to take in."""
    return content


@register.simple_block_tag
def one_line(content: str) -> str:
    """What a block of text says, for use in more than one place or in an attribute."""
    return Truncator(" ".join(unescape(content).split())).chars(200)


@register.simple_tag(takes_context=True)
def whole_url(context: template.Context, path: str) -> str:
    """An error page may have no request to go by."""
    request = context.get("request")
    return share_url(request, path) if request else mail_url(path)


@register.filter
def section(path: str) -> str:
    """`/players/` for `/players/ann/`."""
    return path[: path.find("/", 1) + 1]


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str, css: str = "site-link") -> str:
    """A link to a section, marked as current on every page below it."""
    url = reverse(name)
    path = context["request"].path if "request" in context else str(context.get("section"))
    if path.startswith(url):
        return format_html('<a class="{}" href="{}" aria-current="page">{}</a>', css, url, label)
    return format_html('<a class="{}" href="{}">{}</a>', css, url, label)


@register.simple_tag(takes_context=True)
def come_back(context: template.Context) -> str:
    """The query that brings a visitor back here after signing in or up."""
    request = context.get("request")
    if request is None or request.path == "/":
        return ""
    on_the_way = request.path.startswith(_NOT_WORTH_RETURNING_TO)
    path = request.GET.get("next") if on_the_way else request.get_full_path()
    return f"?{urlencode({'next': path})}" if path else ""


@register.simple_tag
def shared_part(source: Source, kind: str, **query: object) -> str:
    """A part that is the same for every reader; see `common.live.parts`."""
    name = _part_name(kind, query)
    part = source.part(name)
    attributes = _part_attributes(source, name, part)
    return format_html('<div id="{}-part" class="part" {}>{}</div>', kind, attributes, part.html)


@register.simple_tag
def personal_part(source: Source, kind: str, **query: object) -> str:
    """The attributes of an element that is fetched again when this part's stamp changes."""
    name = _part_name(kind, query)
    return _part_attributes(source, name, source.part(name))


def _part_name(kind: str, query: dict[str, object]) -> str:
    plain = {key: value for key, value in query.items() if re.fullmatch("[0-9]{1,18}", str(value))}
    return f"{kind}?{urlencode(plain)}" if plain else kind


def _part_attributes(source: Source, name: str, part: Part) -> str:
    html = 'data-live="{}" data-part="{}" data-stamp="{}"'
    return format_html(html, source.topic, name, part.stamp)
