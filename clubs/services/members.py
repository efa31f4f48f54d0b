"""Joining and leaving, and roles."""

from django.db import transaction
from django.db.models import ProtectedError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from clubs.models import Club, Membership
from common.errors import Conflict, Forbidden, Invalid, NotFound

from .access import membership_of, require_director, tell_directors

Role = Membership.Role


@transaction.atomic
def join(club: Club, player: Player) -> Membership | None:
    """Become a member if the club is open or has sent an invitation; otherwise ask to."""
    invited = club.applications.filter(player=player, invited=True).exists()
    if invited or club.joining == Club.Joining.OPEN or membership_of(club, player):
        return _admit(club, player)
    if club.joining == Club.Joining.INVITATION:
        raise Forbidden(_("%(club)s takes members by invitation.") % {"club": club})
    if club.applications.get_or_create(player=player, defaults={"invited": False})[1]:
        text = _("%(name)s asks to join %(club)s.") % {"name": player, "club": club}
        tell_directors(club, text, reverse("clubs:members", args=[club.slug]), _key(club, player))
    return None


@transaction.atomic
def invite(director: Player, club: Club, player: Player) -> Membership | None:
    """Admit a player who has asked to join; invite any other."""
    require_director(club, director)
    words = {"name": player, "club": club}
    if player.user_id is None:
        raise Invalid(_("A bot cannot be a member."))
    if membership_of(club, player):
        raise Conflict(_("%(name)s is already a member.") % words)
    if club.applications.filter(player=player, invited=False).exists():
        accounts.notify(
            player, _("You are now a member of %(club)s.") % words, club.get_absolute_url()
        )
        return _admit(club, player)
    club.applications.get_or_create(player=player, defaults={"invited": True})
    if not accounts.either_blocks(director, player):
        text = _("%(club)s invites you to join.") % words
        accounts.notify(player, text, club.get_absolute_url(), _key(club, player))
    return None


def leave(club: Club, player: Player) -> None:
    """Stop being a member, take back a request, or decline an invitation."""
    if club.memberships.filter(player=player, role=Role.OWNER).exists():
        raise Invalid(_("Hand the club to another member before you leave it."))
    club.memberships.filter(player=player).delete()
    club.applications.filter(player=player).delete()


def require_member(club: Club, player_id: int) -> Player:
    """A member, or somebody who is half way to being one."""
    for rows in (club.memberships, club.applications):
        if row := rows.filter(player=player_id).first():
            return row.player
    raise NotFound(_("There is no such member."))


def remove(director: Player, club: Club, player: Player) -> None:
    """Remove a member, refuse a request or take back an invitation."""
    require_director(club, director)
    theirs = membership_of(club, player)
    if theirs and theirs.directs:
        raise Forbidden(_("The owner must first make that director an ordinary member."))
    if not (theirs and player.is_guest):
        leave(club, player)
        return
    try:
        player.delete()
    except ProtectedError as error:
        message = _("%(name)s has matches or entries here, and stays in the club's history.")
        raise Conflict(message % {"name": player}) from error


@transaction.atomic
def set_role(owner: Player, club: Club, player: Player, role: str) -> None:
    """Change a member's role. Naming a new owner makes the old one a director."""
    mine = club.memberships.select_for_update().filter(player=owner, role=Role.OWNER).first()
    if mine is None:
        raise Forbidden(_("Only the club's owner can change roles."))
    theirs = membership_of(club, player)
    if theirs is None or player.user_id is None:
        raise Invalid(_("%(name)s is not a member with an account.") % {"name": player})
    if theirs == mine:
        raise Invalid(_("To step down, make another member the owner."))
    if role == Role.OWNER:
        mine.role = Role.DIRECTOR
        mine.save(update_fields=["role"])
    theirs.role = role
    theirs.save(update_fields=["role"])


def _admit(club: Club, player: Player) -> Membership:
    club.applications.filter(player=player).delete()
    return club.memberships.get_or_create(player=player)[0]


def _key(club: Club, player: Player) -> str:
    return f"club.{club.pk}.{player.pk}"
