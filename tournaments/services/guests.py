"""A guest's name and history, and handing that history to the account that it belongs to."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from accounts.names import name_key
from clubs import services as clubs
from clubs.models import Club, Membership
from common.errors import Conflict, NotFound
from games import services as games
from ratings import formula
from ratings import services as ratings
from ratings.queries import rating_of
from tournaments.models import Claim, Tournament

from .access import Consequences
from .notices import retract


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
    guest.player.name = name = clubs.guest_name(name)
    guest.player.save(update_fields=["name"])
    _rename_entries(guest.player, guest.player)


def claim(player: Player, guest: Membership) -> Claim:
    """Ask the club's directors for a guest's history."""
    made, new = Claim.objects.get_or_create(club=guest.club, guest=guest.player, player=player)
    if new:
        text = _("%(name)s says that they are your guest %(guest)s.")
        words = {"name": player, "guest": guest.player}
        clubs.tell_directors(guest.club, text % words, made.get_absolute_url(), f"claim.{made.pk}")
    return made


def refuse_claim(director: Player, claim: Claim) -> None:
    clubs.require_director(claim.club, director)
    _refuse(claim)


def _refuse(claim: Claim) -> None:
    retract([f"claim.{claim.pk}"])
    claim.delete()
    text = _("%(club)s did not agree that you are %(guest)s.")
    words = {"club": claim.club, "guest": claim.guest}
    accounts.notify(claim.player, text % words, claim.club.get_absolute_url())


@transaction.atomic
def grant_claim(director: Player, claim: Claim, *, confirm: bool = False) -> None:
    """Merge the guest into the player: matches, entries, membership and the club's rating."""
    club, guest, player = claim.club, claim.guest, claim.player
    clubs.require_director(club, director)
    words = {"guest": guest, "name": player, "club": club}
    events = Tournament.objects.filter(pk__in=guest.entries.values("tournament"))
    if any(event.is_running for event in events.select_for_update().order_by("pk")):
        raise Conflict(_("%(guest)s is in a tournament in play. Agree when it is over.") % words)
    if events.filter(entries__player=player).exists():
        raise Conflict(_("%(guest)s and %(name)s entered the same tournament.") % words)
    if not confirm:
        line = _("Every match, place and rating of %(guest)s will be %(name)s's, for good.")
        raise Consequences([line % words])
    retract([f"claim.{claim.pk}"])
    for rival in Claim.objects.filter(guest=guest).exclude(pk=claim.pk):
        _refuse(rival)
    start = rating_of(guest, club).start
    games.merge_players(guest, player)
    _rename_entries(guest, player)
    clubs.replace_guest(club, guest, player)
    guest.delete()
    brought = start != formula.START and rating_of(player, club).start == formula.START
    ratings.set_starting_ratings(club, {player: start} if brought else {})
    text = _("%(club)s agreed: the history of %(guest)s is now yours.") % words
    accounts.notify(player, text, club.get_absolute_url())


def _rename_entries(old: Player, new: Player) -> None:
    try:
        with transaction.atomic():
            old.entries.update(player=new, name_key=name_key(new.name))
    except IntegrityError as error:
        message = _("Somebody else is called %(name)s in one of their tournaments.")
        raise Conflict(message % {"name": new}, code="name_taken") from error
