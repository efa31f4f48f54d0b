"""A guest's name and history, and handing that history to the account that it belongs to."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.registry import check_merge, merge_players, rename_player
from accounts.services import guest_name
from activity import services as activity
from club_records import notices
from club_records.models import Claim
from clubs import services as clubs
from clubs.models import Club, Membership
from common.errors import Consequences, NotFound
from ratings import services as ratings


def find_guest(pk: int, viewer: Player | None) -> Membership:
    """A guest belongs to one club, and is found through its list of members."""
    guests = Membership.objects.filter(
        player__kind=Player.Kind.GUEST, club__in=Club.objects.visible_to(viewer)
    )
    if guest := guests.select_related("club", "player").filter(player=pk).first():
        return guest
    raise NotFound(_("There is no such guest."))


def find_claim(pk: int, viewer: Player | None) -> Claim:
    if claim := Claim.objects.filter(pk=pk, club__in=Club.objects.visible_to(viewer)).first():
        return claim
    raise NotFound(_("There is no such claim."))


def rename_guest(director: Player, guest: Membership, *, name: str) -> None:
    clubs.require_director(guest.club, director)
    rename_player(guest.player, guest_name(name))


def claim(player: Player, guest: Membership) -> Claim:
    """Ask the club's directors for a guest's history."""
    made, new = Claim.objects.get_or_create(club=guest.club, guest=guest.player, player=player)
    if new:
        notice = notices.Claimed(
            subject=guest.club, player=player, guest=guest.player, claim=made.pk
        )
        activity.record(notice)
    return made


def refuse_claim(director: Player, claim: Claim) -> None:
    clubs.require_director(claim.club, director)
    _answer(claim, notices.ClaimRefused)


def grant_claim(director: Player, claim: Claim, *, confirm: bool = False) -> None:
    """Merge the guest into the player: matches, entries, membership and the club's rating."""
    guest, player = claim.guest, claim.player
    clubs.require_director(claim.club, director)
    check_merge(guest, player)
    if not confirm:
        line = _("Every match, place and rating of %(guest)s will be %(name)s's, for good.")
        raise Consequences([line % {"guest": guest, "name": player}])
    with transaction.atomic():
        for each in Claim.objects.filter(guest=guest):
            _answer(each, notices.ClaimGranted if each == claim else notices.ClaimRefused)
        merge_players(guest, player)
    ratings.pull_results(take_over=True)


def _answer(claim: Claim, kind: type[notices.ClaimRefused | notices.ClaimGranted]) -> None:
    activity.retract(notices.claim_key(claim.pk))
    activity.record(kind(subject=claim.club, to=claim.player, text=claim.guest.name))
    claim.delete()
