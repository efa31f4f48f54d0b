"""What an event does when a director mends the club's record, of which the event is a part."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Conflict
from games.models import Match
from tournaments import services, subjects
from tournaments.models import Entry, Leg, Tournament
from tournaments.services.entries import fill_from_waiting_list
from tournaments.services.progress import STARTED, changing


def rule_on_match(director: Player, match: Match, name: str, body: dict[str, Any]) -> bool:
    """Make the pairing's own ruling. A cancelled event's matches have no draw to follow them."""
    leg = Leg.objects.filter(match=match, pairing__tournament__status__in=STARTED).first()
    if leg is None:
        return False
    pairing = services.find_pairing(leg.pairing_id, director)
    if name == "correct":
        # The entry may have passed to a substitute since, and a series has several matches.
        side = [player.name for player in match.players].index(body["winner"])
        number = pairing.legs.filter(pk__lte=leg.pk).count()
        body = body | {"winner": str(pairing.sides[side]), "number": number}
    subjects.PAIRING.actions[name](director, pairing).perform(body)
    return True


def take_out(director: Player, event_id: str, players: Sequence[int]) -> None:
    """The entries that an import made, which is being undone."""
    tournament = Tournament.objects.filter(pk=event_id).first()
    if tournament is None:
        return
    with changing(tournament):
        if tournament.started_at:
            message = _("%(event)s has started with these entrants, so they cannot be taken back.")
            raise Conflict(message % {"event": tournament})
        held = tournament.members.filter(player__in=players, until=None)
        Entry.objects.filter(pk__in=list(held.values_list("entry", flat=True))).delete()
        if tournament.is_open:
            fill_from_waiting_list(tournament)
