"""Deleting a club that was made by mistake, or only to try things out."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import replace_picture
from clubs import services as clubs
from clubs.models import Club
from common import live
from common.errors import Conflict
from games.models import Match

from .setup import delete_events


@transaction.atomic
def delete_club(owner: Player, club: Club) -> None:
    """With its guests, events, leagues and races. Only a club without matches can go."""
    clubs.require_owner(club, owner)
    if club.matches.exclude(status=Match.Status.CANCELLED).exists():
        raise Conflict(
            _("%(club)s has matches, which its players’ records need. Make it private instead.")
            % {"club": club}
        )
    members = Player.objects.filter(memberships__club=club, kind=Player.Kind.GUEST)
    guests = list(members.values_list("pk", flat=True))
    dissolve(club)
    Player.objects.filter(pk__in=guests).delete()


def dissolve(club: Club) -> None:
    """Delete a club and all that was played in it. The caller has checked that nobody minds."""
    delete_events(club.tournaments.all())
    for own in (club.matches, club.leagues, club.races):
        own.all().delete()
    replace_picture(club, "logo", None)
    club.delete()
    live.publish_change("tournaments")
