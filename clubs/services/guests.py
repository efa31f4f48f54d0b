"""Members with no account. The club knows them again by name."""

from operator import itemgetter

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from accounts.names import with_name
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


def note_email(member: Membership, email: str | None) -> None:
    if email and email != member.email:
        member.email = email
        member.save(update_fields=["email"])
