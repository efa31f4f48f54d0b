"""Joining a club and leaving it."""

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import notices
from clubs.models import Club, Membership
from common import live
from common.errors import Conflict, Forbidden, Invalid, NotFound
from moderation.services import either_blocks

from .access import is_banned, is_invitation, membership_of, require_director
from .founding import lock, replace_invitation


def way_in(club: Club, player: Player | None, invitation: str = "") -> str:
    """How this player can join now, given the code from a link: one of `Club.Joining`."""
    if club.applications.filter(player=player, invited=True).exists():
        return Club.Joining.OPEN
    if club.joining != Club.Joining.OPEN and not is_invitation(club, invitation):
        return club.joining
    removed = club.removals.filter(player=player).exists()
    return Club.Joining.REQUEST if removed else Club.Joining.OPEN


@transaction.atomic
def join(club: Club, player: Player, invitation: str = "") -> Membership | None:
    """Become a member if the club is open or has invited the player; otherwise ask to."""
    lock(club)
    if is_banned(club, player):
        raise Forbidden(_("You are banned from %(club)s.") % {"club": club}, code="banned")
    way = way_in(club, player, invitation)
    if way == Club.Joining.OPEN or membership_of(club, player):
        return admit(club, player)
    if way == Club.Joining.INVITATION:
        raise Forbidden(_("%(club)s takes members by invitation.") % {"club": club})
    if club.applications.get_or_create(player=player, defaults={"invited": False})[1]:
        activity.record(notices.AskedToJoin(subject=club, player=player))
    return None


@transaction.atomic
def invite(director: Player, club: Club, player: Player) -> Membership | None:
    """Admit a player who has asked to join; invite any other."""
    require_director(club, director)
    lock(club)
    words = {"name": player, "club": club}
    if player.user_id is None:
        raise Invalid(_("A bot cannot be a member."))
    if membership_of(club, player):
        raise Conflict(_("%(name)s is already a member.") % words)
    if is_banned(club, player):
        raise Conflict(_("%(name)s is banned. Lift the ban first.") % words, code="banned")
    if club.applications.filter(player=player, invited=False).exists():
        membership = admit(club, player)
        activity.record(notices.Admitted(subject=club, player=player))
        return membership
    club.applications.get_or_create(player=player, defaults={"invited": True})
    if not either_blocks(director, player):
        activity.record(notices.Invited(subject=club, player=player))
    return None


def admit(club: Club, player: Player) -> Membership:
    """Make a player a member. The caller has checked that they may be one."""
    drop_application(club, player)
    club.removals.filter(player=player).delete()
    return club.memberships.get_or_create(player=player)[0]


def drop_application(club: Club, player: Player) -> None:
    """End a request or an invitation, and the call for an answer in anybody's inbox."""
    if club.applications.filter(player=player).delete()[0]:
        activity.retract(notices.membership_key(club, player))


@transaction.atomic
def leave(club: Club, player: Player) -> None:
    """Stop being a member, take back a request, or decline an invitation."""
    lock(club)
    if club.memberships.filter(player=player, role=Membership.Role.OWNER).exists():
        raise Invalid(_("Hand the club to another member before you leave it."))
    drop_application(club, player)
    if club.memberships.filter(player=player).delete()[0] and club.private:
        # Each of their sockets asks again whether it may watch.
        live.publish(f"user.{player.user_id}", live.RESYNC)


def require_member(club: Club, player_id: int) -> Player:
    """A member, or somebody who is half way to being one."""
    for rows in (club.memberships, club.applications):
        if row := rows.filter(player=player_id).first():
            return row.player
    raise NotFound(_("There is no such member."))


@transaction.atomic
def refuse(director: Player, club: Club, player: Player) -> None:
    """Refuse a request, or take back an invitation."""
    require_director(club, director)
    lock(club)
    words = {"name": player, "club": club}
    application = club.applications.filter(player=player).first()
    if application is None:
        raise Conflict(_("%(name)s is no longer waiting to join.") % words)
    drop_application(club, player)
    if not application.invited:
        activity.record(notices.Refused(subject=club, player=player))


@transaction.atomic
def remove(director: Player, club: Club, player: Player) -> None:
    """Remove a member, refuse a request or take back an invitation."""
    require_director(club, director)
    lock(club)
    theirs = membership_of(club, player)
    if theirs is None:
        refuse(director, club, player)
    elif theirs.directs:
        raise Forbidden(_("The owner must first make that director an ordinary member."))
    elif player.is_guest:
        _delete_guest(player)
    else:
        leave(club, player)
        club.removals.get_or_create(player=player)
        # They may have kept the link, and could use it under another name.
        replace_invitation(director, club)
        activity.record(notices.Removed(subject=club, player=player))


def _delete_guest(guest: Player) -> None:
    try:
        guest.delete()
    except ProtectedError as error:
        message = _("%(name)s has matches or entries here, and stays in the club's history.")
        raise Conflict(message % {"name": guest}) from error
