from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from tournaments import clocks, names, queries
from tournaments.draws.values import Term
from tournaments.models import Entry
from tournaments.presenting import Card, layouts, looks

register = template.Library()
register.filter("terms", layouts.describe_terms)
register.filter(names.written_score)
register.filter(clocks.clock_name)
register.simple_tag(looks.board_line)
register.simple_tag(looks.bracket_box)
register.simple_tag(looks.fixture_line)


@register.inclusion_tag("tournaments/_places.html", takes_context=True)
def tournament_places(
    context: template.Context, player: Player, club: Club | None = None
) -> dict[str, Any]:
    """A card of a player's latest places. Nothing, if there are none."""
    return {"places": queries.latest_places(player, context.get("me"), club)}


@register.simple_tag
def call_to_play(card: Card, own: Entry) -> str:
    """What a player is to do about their next match."""
    other = next((side for side in card.sides if side.entry != own), "")
    words = {"name": other, "table": card.table, "terms": layouts.describe_terms(card.terms)}
    if card.table:
        return _("You play %(name)s at table %(table)s, %(terms)s") % words
    if card.is_live and not card.by_agreement:
        return _("You play %(name)s, %(terms)s") % words
    return _("Next: %(name)s, %(terms)s") % words


@register.filter
def day_and_time(moment: datetime) -> str:
    """With its day, unless that is today."""
    local = timezone.localtime(moment)
    is_today = local.date() == timezone.localdate()
    return date_format(local, "H:i" if is_today else _("D j M, H:i"))


@register.filter
def hours_and_minutes(time: timedelta) -> str:
    hours, minutes = divmod(round(time.total_seconds() / 60), 60)
    parts = [(hours, _("%(count)s h")), (minutes, _("%(count)s min"))]
    return " ".join(text % {"count": count} for count, text in parts if count)


@register.filter
def squeezed_width(name: str) -> int:
    """A width that a long name is set to, so that it fits a bracket's box in any typeface."""
    return min(round(7.5 * len(name)), 132)


@register.filter
def written_sum(terms: Iterable[Term]) -> str:
    """How a tie-break adds up, as in "3+2*-1". A star marks a bye."""
    written = (f"{term.value:+}{'' if term.opponent else '*'}" for term in terms)
    return "".join(written).removeprefix("+")
