"""A guest's name and history, and handing that history to whoever it belongs to."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.registry import check_merge, delete_account, rename_player
from accounts.services import guest_name
from activity import services as activity
from club_records import aliases, merging, notices
from club_records.consequences import rating_lines
from club_records.models import Claim
from club_records.results.friendlies import member_named
from clubs import services as clubs
from clubs.models import Club, Membership
from clubs.services.founding import lock
from common.errors import Consequences, Invalid, NotFound
from ratings.forecast import forecast
from ratings.standings import Played, starts_of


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


@transaction.atomic
def rename_guest(director: Player, guest: Membership, *, name: str) -> None:
    clubs.require_director(guest.club, director)
    player, former = guest.player, guest.player.name
    rename_player(player, guest_name(name))
    if player.name != former:
        aliases.remember(player, former)
        notice = notices.Renamed(subject=guest.club, actor=director, player=player, former=former)
        activity.record(notice)


def merge_guest(
    director: Player, guest: Membership, *, into: str, reason: str = "", confirm: bool = False
) -> Player:
    """Make a guest's matches, places and rating another guest's or a member's, for good."""
    clubs.require_director(guest.club, director)
    others = [each for each in clubs.members_named(guest.club, into) if each != guest]
    target = others[0].player if len(others) == 1 else member_named(guest.club, into)
    if target == guest.player:
        raise Invalid(_("Name somebody else to merge this guest into."))
    _merge(director, guest.club, guest.player, target, reason, confirm)
    return target


def anonymise(director: Player, guest: Membership, *, confirm: bool = False) -> None:
    """Erase a guest's name and address at their request. Their results stay, nameless."""
    clubs.require_director(guest.club, director)
    if not confirm:
        raise Consequences(
            [
                _("The name and address of %(name)s will be erased, for good.")
                % {"name": guest.player},
                _("They leave the club, and any event that is not over."),
                _("Their results stay, as a former player’s, so no rating changes."),
            ]
        )
    delete_account(guest.player)
    activity.record(notices.Anonymised(subject=guest.club, actor=director, player=guest.player))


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
    clubs.require_director(claim.club, director)
    _merge(director, claim.club, claim.guest, claim.player, "", confirm)


def _merge(
    director: Player, club: Club, guest: Player, target: Player, reason: str, confirm: bool
) -> None:
    if not confirm:
        check_merge(guest, target)
        raise Consequences(_consequences_of_merging(club, guest, target))
    with transaction.atomic():
        lock(club)
        check_merge(guest, target)
        merge = merging.decide(club, guest, target)
        claims = list(Claim.objects.filter(guest=guest))
        for each in claims:
            _answer(each, notices.ClaimGranted if each.player == target else notices.ClaimRefused)
        merged = notices.Merged(
            subject=club,
            actor=director,
            text=reason,
            player=target,
            former=guest.name,
            claimed=any(each.player == target for each in claims),
        )
        activity.record(merged)
    merging.carry_out(merge)


def _consequences_of_merging(club: Club, guest: Player, target: Player) -> list[str]:
    count = guest.seats.count()
    words = {"guest": guest, "name": target, "count": count}
    lines = [
        _("Every match, place and rating of %(guest)s will be %(name)s's, for good.") % words,
        ngettext("That is %(count)s match.", "That is %(count)s matches.", count) % words,
    ]
    starts = starts_of(club, [guest.pk, target.pk])
    if len(starts) == 2:
        lines.append(_("Both brought a rating to the list, and that of %(name)s is kept.") % words)

    def merged(each: Played) -> Played:
        winner, loser = (
            target.pk if pk == guest.pk else pk for pk in (each.winner_id, each.loser_id)
        )
        return each._replace(winner_id=winner, loser_id=loser)

    moves = forecast(
        club,
        results=lambda stored: map(merged, stored),
        starts={target.pk: starts.get(target.pk) or starts.get(guest.pk)},
        leavers=[guest.pk],
    )
    return [*lines, *rating_lines(moves)]


def _answer(claim: Claim, kind: type[notices.ClaimRefused | notices.ClaimGranted]) -> None:
    activity.retract(notices.claim_key(claim.pk))
    activity.record(kind(subject=claim.club, to=claim.player, text=claim.guest.name))
    claim.delete()
