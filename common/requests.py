"""What the web server learns of a request before Django sees it."""

from datetime import datetime
from enum import Enum, auto

from django.http import HttpRequest

LARGEST_BODY = 210 * 2**20
LARGEST_VISITORS_BODY = 2**20

# Keys of the ASGI scope.
ARRIVED = "bgsite.arrived"
UNREAD = "bgsite.unread"


class Unread(Enum):
    """Why a request's body was not read to its end."""

    TOO_LARGE = auto()
    TOO_LARGE_FOR_A_VISITOR = auto()
    STALLED = auto()
    NOT_STORED = auto()


def arrival_of(request: HttpRequest) -> datetime | None:
    """When the whole request was here, which may be long before a thread was free for it."""
    arrived: datetime | None = request.META.get("asgi.scope", {}).get(ARRIVED)
    return arrived


def why_unread(request: HttpRequest) -> Unread | None:
    reason: Unread | None = request.META.get("asgi.scope", {}).get(UNREAD)
    return reason


def is_seen(request: HttpRequest) -> bool:
    """False for the live update of a tab that is out of sight, which nobody is reading."""
    return request.headers.get("X-Live-Update") != "hidden"
