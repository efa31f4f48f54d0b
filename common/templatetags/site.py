"""Tags that every template has without loading them."""

import secrets
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html

from common.links import share_url
from common.submissions import KEY_FIELD

register = template.Library()

_NOT_WORTH_RETURNING_TO = ("/signin/", "/signup/", "/reset/", "/setup/")


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag, and with it the key by which `common.submissions` knows a form sent twice."""
    html = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(html, CsrfTokenNode().render(context), KEY_FIELD, secrets.token_hex(12))


@register.inclusion_tag("parts/player.html")
def player(player: Any) -> dict[str, Any]:
    """A player's name, as a link if they have a profile."""
    return {"player": player}


@register.inclusion_tag("parts/share.html", takes_context=True)
def share_link(context: template.Context, path: str, label: str) -> dict[str, Any]:
    """A link for other people, with a button that copies it."""
    return {"url": share_url(context["request"], path), "label": label}


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str, css: str = "site-link") -> str:
    """A link to a section, marked as current on every page below it."""
    url = reverse(name)
    if "request" in context and context["request"].path.startswith(url):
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
