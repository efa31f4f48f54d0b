"""Making a club and changing its settings."""

from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from accounts.models import Player
from clubs.models import Club, Membership

from .access import require_director

SETTINGS = ["name", "description", "joining", "private"]
_RESERVED_SLUGS = {"new"}


@transaction.atomic
def create_club(founder: Player, name: str, description: str = "", **settings: Any) -> Club:
    """A club that its founder owns and directs."""
    stem = slugify(name)[:50].strip("-") or "club"
    for number in count(1):
        slug = stem if number == 1 else f"{stem}-{number}"
        if slug in _RESERVED_SLUGS:
            continue
        try:
            with transaction.atomic():
                club = Club.objects.create(
                    name=name, slug=slug, description=description, **settings
                )
        except IntegrityError:
            continue
        break
    club.memberships.create(player=founder, role=Membership.Role.OWNER)
    return club


def edit_club(director: Player, club: Club, **settings: Any) -> None:
    require_director(club, director)
    for name, value in settings.items():
        setattr(club, name, value)
    club.save(update_fields=SETTINGS)
