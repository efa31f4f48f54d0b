from typing import Any
from urllib.parse import urlencode

from django import template

from accounts.models import Player
from games.models import Match
from tournaments.models import Pairing
from tournaments.services import attaching

register = template.Library()
register.simple_tag(attaching.pairings_for)


@register.simple_tag
def links_after_play(pairing: Pairing, me: Player, directs: bool) -> dict[str, Any]:
    """What one of its players or a director can do about a pairing's matches."""
    side = pairing.side_of(me)
    played = Match.objects.filter(leg__pairing=pairing).exclude(status=Match.Status.WAITING).last()
    if played is None or (side is None and not directs):
        return {}
    first, second = players = pairing.players
    day = played.result and played.result.played_on
    terms = {"first": first, "second": second, "length": pairing.length, "played_on": day or ""}
    terms |= {"event": pairing.tournament.name, "variant": pairing.tournament.variant}
    return {
        "match": played,
        "opponent": None if side is None else players[1 - side],
        "transcribe": attaching.lacks_moves(pairing) and urlencode(terms),
        "removable": directs and attaching.transcribed_legs(pairing).exists(),
    }
