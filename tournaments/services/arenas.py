"""Coming to an arena that is under way, and its running out of time."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Conflict, Forbidden
from common.prepared import prepared
from tournaments.draws import FORMATS
from tournaments.models import Entry, Tournament

from . import entries
from .access import require_status
from .no_shows import put_back
from .progress import changing


def takes_entries(tournament: Tournament) -> bool:
    return tournament.is_running and tournament.spec.is_timed and not tournament.is_closed


def enter(player: Player, tournament: Tournament) -> Entry:
    """Enter oneself, or join the waiting list of a full event.

    An arena can be entered for as long as it runs, and again after withdrawing.
    """
    if not takes_entries(tournament):
        return entries.enter(player, tournament)
    with changing(tournament):
        require_status(tournament, Tournament.Status.RUNNING)
        if obstacle := entries.obstacle_to_entering(tournament, player):
            raise Forbidden(obstacle)
        if entries.status_on_entering(tournament) != Entry.Status.ENTERED:
            raise Conflict(_("The arena is full."))
        entry = tournament.entries.held_by(player).first()
        if entry and entry.status == Entry.Status.WITHDRAWN:
            put_back(entry)
        else:
            entry = entries.admit(tournament, player)
            tournament.seeds.append(entry.pk)
        return entry


def out_of_time(now: datetime) -> list[Tournament]:
    timed = [key for key, each in FORMATS.items() if each.is_timed]
    return [t for t in _running(timed) if not t.is_closed and t.closes_at and t.closes_at <= now]


@prepared
def _running(formats: list[str]) -> QuerySet[Tournament]:
    return Tournament.objects.filter(status=Tournament.Status.RUNNING, format__in=formats)


def close(tournament: Tournament) -> None:
    with changing(tournament):
        if tournament.closes_at and tournament.closes_at <= timezone.now():
            tournament.options["closed"] = True
