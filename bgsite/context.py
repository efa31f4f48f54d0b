from typing import Any

from django.conf import settings
from django.db.models import Func, IntegerField, QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Player
from accounts.services import player_of
from activity.models import Notification
from common.prepared import prepared
from games.queries import MyMatch, matches_in_hand


@prepared
def _count_unread(player: Player) -> QuerySet[Any, int]:
    unread = Notification.objects.in_inbox().filter(player=player, read=False).order_by()
    return unread.values_list(Func("pk", function="COUNT", output_field=IntegerField()), flat=True)


def in_hand_of(request: Any, me: Player) -> list[MyMatch]:
    """Asked for once, though a view and its page may both want them."""
    if not hasattr(request, "in_hand"):
        request.in_hand = matches_in_hand(me)
    return list(request.in_hand)


def every_page(request: HttpRequest) -> dict[str, Any]:
    """Who is reading, and what is waiting for them."""
    me = player_of(request) if hasattr(request, "user") else None
    if me is None:
        return {"me": None, "email_enabled": settings.EMAIL_ENABLED}
    in_hand = SimpleLazyObject(lambda: in_hand_of(request, me))
    here = request.GET.get("on", request.path)
    return {
        "me": me,
        "email_enabled": settings.EMAIL_ENABLED,
        "in_hand": in_hand,
        "waiting": lambda: [
            mine for mine in in_hand if mine.needs and mine.match.get_absolute_url() != here
        ],
        "unread": lambda: _count_unread(me)[0],
    }
