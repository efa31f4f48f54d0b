"""Who directs a club and who owns it, also after its owner has gone."""

import logging
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player, User
from activity import services as activity
from clubs import notices
from clubs.models import Club, Membership
from common.errors import Conflict, Forbidden, Invalid

from .access import membership_of
from .founding import lock
from .members import admit

logger = logging.getLogger(__name__)

Role = Membership.Role


@transaction.atomic
def set_role(owner: Player, club: Club, player: Player, role: str) -> None:
    """Change a member's role. Naming a new owner makes the old one a director."""
    lock(club)
    if not club.memberships.filter(player=owner, role=Role.OWNER).exists():
        raise Forbidden(_("Only the club's owner can change roles."))
    theirs = membership_of(club, player)
    if theirs is None or player.user_id is None:
        raise Invalid(_("%(name)s is not a member with an account.") % {"name": player})
    if player == owner:
        raise Invalid(_("To step down, make another member the owner."))
    if role == Role.OWNER:
        _make_owner(club, player)
    else:
        theirs.role = role
        theirs.save(update_fields=["role"])


@transaction.atomic
def appoint_owner(administrator: User, club: Club, player: Player) -> None:
    """An administrator's one power in a club, and only while it has no owner who can sign in."""
    accounts.require_administrator(administrator)
    lock(club)
    if not Club.objects.without_owner().filter(pk=club.pk).exists():
        raise Conflict(_("That club has an owner."))
    _make_owner(club, player)
    logger.info("%s made %s the owner of %s", administrator, player, club.slug)


def report_lost_owner(player: Player, **signal: Any) -> None:
    """Ask the administrators for a new owner of each club that this player can no longer run."""
    for owned in player.memberships.filter(role=Role.OWNER).select_related("club"):
        activity.record(notices.LostOwner(subject=owned.club, actor=player))


def _make_owner(club: Club, player: Player) -> None:
    words = {"name": player, "club": club}
    if player.user is None or not player.user.is_active:
        raise Invalid(_("%(name)s cannot sign in, so cannot own a club.") % words)
    admit(club, player)
    club.memberships.filter(role=Role.OWNER).update(role=Role.DIRECTOR)
    club.memberships.filter(player=player).update(role=Role.OWNER)
    activity.retract(notices.ownership_key(club))
    activity.record(notices.MadeOwner(subject=club, player=player))
