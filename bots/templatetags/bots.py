from typing import Any

from django import template

from accounts.services import visitor_in
from analysis.evaluator import engine_installed
from bots import visiting
from bots.levels import LEVELS, nearest_level
from ratings.queries import rating_of

register = template.Library()
register.simple_tag(visiting.visitors_can_play)


@register.inclusion_tag("bots/_play_now.html", takes_context=True)
def play_now(context: template.Context, tutored: bool = False) -> dict[str, Any]:
    """The button that starts an easy game, or leads a visitor back to theirs; nothing if closed."""
    if context["me"]:
        return {"open": engine_installed(), "tutored": tutored}
    match = visiting.game_in_hand(visitor_in(context["request"].session))
    return {
        "match": match,
        "open": visiting.visitors_can_play(),
        "tutored": tutored,
        "visitor": True,
    }


@register.inclusion_tag("bots/_play_on.html")
def play_on_form() -> dict[str, Any]:
    return {"levels": LEVELS[::-1]}


@register.inclusion_tag("bots/_meanwhile.html", takes_context=True)
def bot_meanwhile(context: template.Context) -> dict[str, Any]:
    """For somebody who waits for an opponent: a game that they can leave at any moment."""
    return {"level": engine_installed() and nearest_level(rating_of(context["me"]).value)}
