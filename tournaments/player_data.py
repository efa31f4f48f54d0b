from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import without_name
from accounts.registry import PlayerData, Relation
from activity.services import erase_name
from common.errors import Conflict
from tournaments import services
from tournaments.draws import State
from tournaments.models import Availability, Entry, Member, Pairing, ThreadMessage, Tournament
from tournaments.services.entries import namesakes


class TournamentData(PlayerData):
    relations = [
        Relation(Member, "player", erased=False),
        Relation(
            ThreadMessage,
            "author",
            erased=True,
            export=("pairing_messages", "pairing", "text", "at"),
        ),
        Relation(
            Availability,
            "player",
            erased=True,
            merged=False,
            export=("availability", "time_zone", "free_hours"),
        ),
    ]

    def export(self, player: Player) -> dict[str, Any]:
        entries = Entry.objects.held_by(player)
        return {"tournaments": list(entries.values("tournament__name", "status", "place"))}

    def check_rename(self, player: Player) -> None:
        self._require_free_name(player, _events_of(player))

    def check_merge(self, source: Player, target: Player) -> None:
        events = _events_of(source).select_for_update().order_by("pk")
        words = {"guest": source, "name": target}
        unplayed = Pairing.objects.filter(state=State.READY, tournament__in=list(events))
        is_due = unplayed.filter(
            Q(first__members__player=source) | Q(second__members__player=source)
        )
        if is_due.exists() or any(e.is_running and not e.is_standing for e in events):
            raise Conflict(
                _("%(guest)s is in a tournament in play. Agree when it is over.") % words
            )
        if Member.objects.filter(tournament__in=list(events), player=target).exists():
            raise Conflict(_("%(guest)s and %(name)s entered the same tournament.") % words)
        self._require_free_name(target, events, apart_from=source)

    def _require_free_name(
        self, player: Player, events: Iterable[Tournament], apart_from: Player | None = None
    ) -> None:
        if any(e.player != apart_from for event in events for e in namesakes(event, player)):
            message = _("Somebody else is called %(name)s in one of their tournaments.")
            raise Conflict(message % {"name": player}, code="name_taken")

    def leave(self, player: Player) -> None:
        for entry in Entry.objects.held_by(player).filter(tournament__finished_at=None):
            if entry.tournament.is_open:
                services.remove_entry(player, entry)
            else:
                services.leave_for_good(entry, _("Account deleted."))

    def erase(self, player: Player, name: str) -> None:
        """From what people typed in the events of the player's own, and of their clubs."""
        near = Q(pk__in=_events_of(player)) | Q(club__in=player.memberships.values("club"))
        for event in Tournament.objects.filter(near):
            erase_name(event.facts.all(), name, player.name)
        theirs = Member.objects.filter(tournament__in=_events_of(player)).values("player")
        for team in Player.objects.filter(pk__in=theirs, kind=Player.Kind.TEAM):
            team.name = without_name(team.name, name, player.name)[:80]
            team.save(update_fields=["name"])
        for message in ThreadMessage.objects.filter(pairing__tournament__in=_events_of(player)):
            if (text := without_name(message.text, name, player.name)) != message.text:
                ThreadMessage.objects.filter(pk=message.pk).update(text=text)


def _events_of(player: Player) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=player.entry_memberships.values("tournament"))
