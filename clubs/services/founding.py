"""Making a club and changing its settings."""

from collections.abc import Callable
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from accounts.models import Player
from accounts.services import replace_picture
from clubs.models import Club, Membership, new_invitation
from common import live

from .access import require_director

SETTINGS = [
    "name",
    "description",
    "colour",
    "joining",
    "private",
    "starting_rating",
    "newcomer_boost",
]
ON_NEW_RATING_RULES: list[Callable[[Player, Club], None]] = []
"""Filled by the app that keeps the list. Each is called with the director, in the transaction."""
_RESERVED_SLUGS = {"new"}


@transaction.atomic
def create_club(founder: Player, name: str, description: str = "", **settings: Any) -> Club:
    """A club that its founder owns and directs."""
    stem = slugify(name)[:50].strip("-") or "club"
    for number in count(1):
        slug = stem if number == 1 else f"{stem}-{number}"
        if slug in _RESERVED_SLUGS:
            continue
        club = Club(name=name, slug=slug, description=description, **settings)
        club.clean()
        try:
            with transaction.atomic():
                club.save()
        except IntegrityError:
            continue
        break
    club.memberships.create(player=founder, role=Membership.Role.OWNER)
    return club


@transaction.atomic
def edit_club(director: Player, club: Club, **settings: Any) -> None:
    require_director(club, director)
    lock(club)
    was_private, rules = club.private, (club.starting_rating, club.newcomer_boost)
    for name, value in settings.items():
        setattr(club, name, value)
    club.clean()
    club.save(update_fields=SETTINGS)
    if rules != (club.starting_rating, club.newcomer_boost):
        for follow in ON_NEW_RATING_RULES:
            follow(director, club)
    if club.private and not was_private:
        live.publish(club.topic, live.RESYNC)
        live.publish_change("tournaments")


def set_logo(player: Player, club: Club, logo: bytes | None) -> None:
    """`logo` is from `club_logo_from`. A moderator may take one away, but not choose another."""
    if logo or not (player.user and player.user.is_staff):
        require_director(club, player)
    replace_picture(club, "logo", logo)


def replace_invitation(director: Player, club: Club) -> None:
    """Make a new link to join by. The old one stops working."""
    require_director(club, director)
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


def lock(club: Club) -> None:
    """Read the club afresh, and hold it against other changes until the transaction ends."""
    club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
