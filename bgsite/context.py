from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.services import player_of
from games.queries import matches_in_hand


def every_page(request: HttpRequest) -> dict[str, Any]:
    """Who is reading, and what is waiting for them."""
    me = player_of(request) if hasattr(request, "user") else None
    if me is None:
        return {"me": None, "email_enabled": settings.EMAIL_ENABLED}
    in_hand = SimpleLazyObject(lambda: matches_in_hand(me))
    here = request.GET.get("on", request.path)
    return {
        "me": me,
        "email_enabled": settings.EMAIL_ENABLED,
        "in_hand": in_hand,
        "waiting": lambda: [
            mine for mine in in_hand if mine.needs and mine.match.get_absolute_url() != here
        ],
        "unread": me.notifications.in_inbox().filter(read=False).count,
    }
