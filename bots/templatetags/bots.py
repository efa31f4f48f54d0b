from typing import Any

from django import template

from accounts.services import visitor_in
from bots import visiting

register = template.Library()
register.simple_tag(visiting.visitors_can_play)


@register.inclusion_tag("bots/_play_now.html", takes_context=True)
def play_now(context: template.Context) -> dict[str, Any]:
    """The way into a visitor's game, new or begun; nothing for a reader who has an account."""
    if context["me"]:
        return {}
    match = visiting.game_in_hand(visitor_in(context["request"].session))
    return {"match": match, "open": visiting.visitors_can_play()}
