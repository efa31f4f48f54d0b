"""Complaints about an event's match, which its directors read as well as the moderators."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs.services import require_director
from common.errors import NotFound
from fair_play.models import MatchComplaint
from fair_play.notices import MatchReported
from games.models import Match
from moderation import services as moderation
from tournaments.models import Tournament


def matches_to_report(reporter: Player, subject: Player, named: str = "") -> QuerySet[Match]:
    """The events' matches between the two, and the `named` one if the reporter can see it."""
    theirs = Match.objects.visible_to(reporter).filter(seats__player=subject, leg__isnull=False)
    own = Q(pk__in=reporter.seats.values("match"))
    return theirs.filter(own | Q(pk=named if named.isalnum() else "")).order_by("-created_at")


@transaction.atomic
def complain(
    reporter: Player, subject: Player, text: str, quote: str = "", match: Match | None = None
) -> None:
    """`match` is one of `matches_to_report`."""
    complaint = moderation.complain(reporter, subject, text, quote)
    if match:
        MatchComplaint.objects.create(complaint=complaint, match=match)
        activity.record(MatchReported(subject=match.leg.pairing.tournament, player=subject))


def complaints_in(director: Player, event: Tournament) -> QuerySet[MatchComplaint]:
    """The open ones, but for any about the director."""
    require_director(event.club, director)
    found = MatchComplaint.objects.filter(match__leg__pairing__tournament=event, closed=False)
    found = found.exclude(complaint__subject=director).order_by("pk")
    return found.select_related("complaint__reporter", "complaint__subject", "match")


def close_complaint(director: Player, event: Tournament, complaint_id: int) -> None:
    if not complaints_in(director, event).filter(pk=complaint_id).update(closed=True):
        raise NotFound(_("There is no such report."))
