"""Addresses that work from somebody else's device."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def share_url(request: HttpRequest, path: str) -> str:
    """A link to hand to others. A director at the server itself must not share localhost."""
    host, __ = split_domain_port(request.get_host())
    if settings.SITE_URL and host in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0"):
        return mail_url(path)
    return request.build_absolute_uri(path)


def mail_url(path: str) -> str:
    """A link for mail, which owes nothing to any request's Host header."""
    return f"{settings.SITE_URL}{path}"
