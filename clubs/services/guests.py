"""Members with no account. The club knows them again by name."""

from collections.abc import Sequence
from operator import itemgetter

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from accounts.names import search_key, with_name
from clubs.models import Club, Membership
from common.errors import Conflict


def members_named(club: Club, name: str) -> list[Membership]:
    members = club.memberships.values_list("pk", "player__name", "known_as")
    names = [(pk, each) for pk, *own in members for each in own]
    found = [pk for pk, _name in with_name(name, names, itemgetter(1))]
    return list(club.memberships.filter(pk__in=found).select_related("player").order_by("id"))


@transaction.atomic
def guest_named(club: Club, name: str) -> Player:
    """The club's guest of this name, who is new if there was none."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    guests = [member.player for member in members_named(club, name) if member.player.is_guest]
    if len(guests) > 1:
        message = _("The club has several guests called %(name)s. Rename one on their page.")
        raise Conflict(message % {"name": name}, code="ambiguous")
    return guests[0] if guests else add_guest(club, name).player


def add_guest(club: Club, name: str) -> Membership:
    return club.memberships.create(player=accounts.create_guest(name))


def add_guests(club: Club, people: Sequence[tuple[str, str | None]]) -> list[Membership]:
    """Many at once, each from a name and any email address."""
    tidy = [accounts.guest_name(name) for name, __ in people]
    guests = Player.objects.bulk_create(
        Player(name=name, search_key=search_key(name), kind=Player.Kind.GUEST) for name in tidy
    )
    return Membership.objects.bulk_create(
        Membership(club=club, player=guest, email=email or "")
        for guest, (__, email) in zip(guests, people, strict=True)
    )


def note_email(member: Membership, email: str | None) -> None:
    if email and email != member.email:
        member.email = email
        member.save(update_fields=["email"])
