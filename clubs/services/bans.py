"""Keeping somebody out of a club and its events, whether or not they were a member."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import notices
from clubs.models import Club
from common.errors import Invalid

from .access import is_banned, membership_of, require_director
from .founding import lock
from .members import drop_application, remove


@transaction.atomic
def ban(director: Player, club: Club, player: Player) -> None:
    require_director(club, director)
    lock(club)
    if player.user_id is None:
        raise Invalid(_("Only somebody with an account can be banned."))
    if is_banned(club, player):
        return
    if membership_of(club, player):
        remove(director, club, player)
    drop_application(club, player)
    club.removals.update_or_create(player=player, defaults={"banned": True})
    activity.record(notices.Banned(subject=club, player=player))


@transaction.atomic
def lift_ban(director: Player, club: Club, player: Player) -> None:
    """They can then ask to join, like anybody who was removed."""
    require_director(club, director)
    if club.removals.filter(player=player, banned=True).update(banned=False):
        activity.record(notices.BanLifted(subject=club, player=player))
