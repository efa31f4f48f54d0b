"""Handing in who plays on which board."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from common.errors import Conflict, Forbidden, Invalid
from tournaments.draws import State
from tournaments.models import Entry, LineUp, Pairing, Tournament
from tournaments.models.play import PairingQuerySet
from tournaments.notices.base import line_up_key

from . import captains
from .access import require_status
from .progress import changing
from .rosters import require_in_team


def to_line_up(team: Entry) -> PairingQuerySet:
    """The matches that a team is known to play, whose boards are not set yet."""
    unplayed = team.tournament.pairings.of(team).filter(state__in=[State.PENDING, State.READY])
    return unplayed.filter(boards=None).order_by("-state", "round", "id")


def hand_in(
    actor: Player, team: Entry, *, players: Sequence[Entry], pairing: int | None = None
) -> None:
    """Say, unseen, who plays from board one down: in one `pairing`, or else in the team's next.

    It can be changed until the boards are set. With too few names, the last boards are forfeit.
    """
    tournament = team.tournament
    if not captains.sees_line_ups(actor, team):
        raise Forbidden(_("Only a team’s captain or a director of its club can do that."))
    with changing(tournament):
        require_status(tournament, Tournament.Status.OPEN, Tournament.Status.RUNNING)
        if not tournament.has_boards:
            raise Conflict(_("This tournament has no line-ups."))
        require_in_team(team, players)
        if not 0 < len(set(players)) == len(players) <= tournament.team_size:
            message = _("Name up to %(most)s players, and nobody twice.")
            raise Invalid(message % {"most": tournament.team_size})
        if absent := next((person for person in players if not person.plays), None):
            raise Invalid(_("%(name)s is not one of the team’s players now.") % {"name": absent})
        matches = to_line_up(team)
        if pairing and not matches.filter(pk=pairing).exists():
            raise Conflict(_("The boards of that match are set, or it is not this team’s."))
        order = {"order": [person.pk for person in players]}
        LineUp.objects.update_or_create(order, team=team, pairing_id=pairing)
        waiting = list(matches.exclude(line_ups_due=None).values_list("pk", flat=True))
        Pairing.objects.filter(pk__in=waiting).update(opened_at=None)
        for pk in [pairing] if pairing else waiting[:1]:
            activity.mark_read(actor, line_up_key(pk))


def overdue(now: datetime) -> PairingQuerySet:
    waiting = Pairing.objects.filter(line_ups_due__lte=now, state=State.READY)
    return waiting.exclude(opened_at=None)


def stop_waiting(tournament: Tournament) -> None:
    """Whoever has handed in nothing plays in their listed order."""
    with changing(tournament, only_results=True):
        overdue(timezone.now()).filter(tournament=tournament).update(opened_at=None)
