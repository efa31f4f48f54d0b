"""Every write to clubs, and who may do what in one."""

from itertools import count

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club, Membership
from common.errors import Forbidden, Invalid, NotFound

Role = Membership.Role
_RESERVED_SLUGS = {"new"}


def require_club(slug: str) -> Club:
    if club := Club.objects.filter(slug=slug).first():
        return club
    raise NotFound(_("There is no such club."))


def membership_of(club: Club, player: Player | None) -> Membership | None:
    return club.memberships.filter(player=player).first() if player else None


def directs(club: Club, player: Player | None) -> bool:
    membership = membership_of(club, player)
    return membership is not None and membership.directs


def require_director(club: Club, player: Player | None) -> None:
    if not directs(club, player):
        raise Forbidden(_("Only a director of %(club)s can do that.") % {"club": club})


@transaction.atomic
def create_club(founder: Player, name: str, description: str = "") -> Club:
    """A club that its founder owns and directs."""
    stem = slugify(name)[:50].strip("-") or "club"
    for number in count(1):
        slug = stem if number == 1 else f"{stem}-{number}"
        if slug in _RESERVED_SLUGS:
            continue
        try:
            with transaction.atomic():
                club = Club.objects.create(name=name, slug=slug, description=description)
        except IntegrityError:
            continue
        break
    club.memberships.create(player=founder, role=Role.OWNER)
    return club


def edit_club(director: Player, club: Club, name: str, description: str) -> None:
    require_director(club, director)
    club.name, club.description = name, description
    club.save(update_fields=["name", "description"])


def join(club: Club, player: Player) -> Membership:
    return club.memberships.get_or_create(player=player)[0]


def leave(club: Club, player: Player) -> None:
    if club.memberships.filter(player=player, role=Role.OWNER).exists():
        raise Invalid(_("Hand the club to another member before you leave it."))
    club.memberships.filter(player=player).delete()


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
