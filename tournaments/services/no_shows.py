"""Where a format says so, somebody who does not turn up is withdrawn until they come back."""

from django.db.models import Max
from django.utils import timezone

from activity import services as activity
from tournaments.models import Entry, Pairing
from tournaments.notices.events import BackIn, DidNotTurnUp, NoShowWithdrawn


def withdraws_no_show(pairing: Pairing) -> bool:
    if pairing.board:
        return False
    latest = pairing.tournament.pairings.aggregate(latest=Max("round"))["latest"]
    return pairing.tournament.spec.withdraws_no_show(pairing.round, latest)


def withdraw_no_show(pairing: Pairing, entry: Entry) -> None:
    if entry.is_in and withdraws_no_show(pairing):
        entry.status, entry.left_at = Entry.Status.WITHDRAWN, timezone.now()
        entry.missed_round = pairing.round
        entry.save()
        for kind in (DidNotTurnUp, NoShowWithdrawn):
            activity.record(kind(subject=pairing.tournament, player=entry.player))


def excuse_no_shows(pairing: Pairing) -> None:
    """Put back whoever was withdrawn for a forfeit that no longer stands."""
    for entry in pairing.sides:
        if entry.missed_round == pairing.round:
            put_back(entry)
            activity.record(BackIn(subject=pairing.tournament, player=entry.player))


def put_back(entry: Entry) -> None:
    entry.status = Entry.Status.IN_TEAM if entry.team_id else Entry.Status.ENTERED
    entry.left_at = None
    entry.vacancy, entry.missed_round = "", None
    entry.save()
