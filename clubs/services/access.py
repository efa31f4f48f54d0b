"""Who may see a club, and who may do what in it."""

from django.core import signing
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club, Membership
from common.errors import Forbidden, NotFound
from common.prepared import prepared

_DIRECTING = (Membership.Role.OWNER, Membership.Role.DIRECTOR)


def require_club(slug: str, viewer: Player | None) -> Club:
    """A club that the viewer may look into."""
    if found := _club(slug, viewer):
        return found[0]
    raise NotFound(_("There is no such club."))


@prepared
def _club(slug: str, viewer: Player | None) -> QuerySet[Club]:
    return Club.objects.visible_to(viewer).filter(slug=slug)


def find_joinable_club(slug: str, viewer: Player | None, invitation: str = "") -> Club:
    """A club whose name the viewer may see, so as to join it. Its inside may be private."""
    club = Club.objects.filter(slug=slug).first()
    if club and (
        club.joining != Club.Joining.INVITATION
        or is_invitation(club, invitation)
        or club.applications.filter(player=viewer)
    ):
        return club
    if invitation and not Club.objects.visible_to(viewer).filter(slug=slug):
        raise NotFound(_("That invitation is out of date. Ask the club for its new link."))
    return require_club(slug, viewer)


def is_invitation(club: Club, code: str) -> bool:
    """Whether this is the secret of the club's present link."""
    return constant_time_compare(code, club.invitation)


def membership_of(club: Club, player: Player | None) -> Membership | None:
    if not (player and (found := _membership(club, player))):
        return None
    found[0].club = club
    return found[0]


@prepared
def _membership(club: Club, player: Player) -> QuerySet[Membership]:
    return Membership.objects.filter(club=club, player=player)


def require_membership(club: Club, player: Player | None) -> Membership:
    if membership := membership_of(club, player):
        return membership
    raise Forbidden(_("Only a member of %(club)s can do that.") % {"club": club})


def directs(club: Club, player: Player | None) -> bool:
    membership = membership_of(club, player)
    return membership is not None and membership.directs


def is_banned(club: Club, player: Player) -> bool:
    return club.removals.filter(player=player, banned=True).exists()


def require_director(club: Club, player: Player | None) -> None:
    if not directs(club, player):
        raise Forbidden(_("Only a director of %(club)s can do that.") % {"club": club})


def require_owner(club: Club, player: Player) -> None:
    if not club.memberships.filter(player=player, role=Membership.Role.OWNER).exists():
        raise Forbidden(_("Only the owner of %(club)s can do that.") % {"club": club})


def require_directed(slug: str, director: Player) -> Club:
    club = require_club(slug, director)
    require_director(club, director)
    return club


def directed_by(player: Player | None) -> QuerySet[Club]:
    if player is None:
        return Club.objects.none()
    return Club.objects.filter(memberships__player=player, memberships__role__in=_DIRECTING)


def feed_key(club: Club, player: Player) -> str:
    """Lets a calendar program read one club's dates as this player, while they are a member."""
    return signing.Signer(salt=f"feed:{club.slug}").sign(str(player.pk))


def feed_reader(slug: str, key: str) -> Player | None:
    try:
        pk = signing.Signer(salt=f"feed:{slug}").unsign(key)
    except signing.BadSignature:
        return None
    return Player.objects.filter(pk=pk, user__is_active=True).first()
