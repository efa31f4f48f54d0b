"""What people say about themselves, and the pictures of players and clubs."""

from datetime import datetime
from typing import IO, Any

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from accounts.logos import portrait_from
from accounts.models import Picture, Player, Profile, User
from common.errors import Forbidden
from common.limits import Limit
from common.text import visible_text

PICTURES = Limit("pictures", 30, 3600)
_WORDS = ("real_name", "about")


def profile_of(player: Player) -> Profile:
    """An empty one for somebody who has said nothing."""
    return getattr(player, "profile", None) or Profile(player_id=player.pk)


def edit_profile(player: Player, **changes: Any) -> None:
    """Change some fields of a `Profile`. A `picture` is an uploaded file, or None for none."""
    changes |= {name: visible_text(changes[name]) for name in _WORDS if name in changes}
    before = profile_of(player)
    says_more = any(changes.get(name, "") not in ("", getattr(before, name)) for name in _WORDS)
    if player.user and player.user.is_muted and (says_more or changes.get("picture")):
        raise Forbidden(_("A moderator has muted you for now."), code="muted")
    if "picture" in changes:
        set_picture(player, changes.pop("picture"))
    player.profile, __ = Profile.objects.update_or_create(player=player, defaults=changes)


def note_caught_up(user: User, time: datetime) -> None:
    User.objects.filter(pk=user.pk).update(caught_up_to=time)


def set_picture(player: Player, file: IO[bytes] | None) -> None:
    if file:
        PICTURES.count(player.pk)
    replace_picture(player, "picture", portrait_from(file) if file else None)


@transaction.atomic
def replace_picture(owner: Model, field: str, webp: bytes | None) -> None:
    """Give a player or a club another picture, or none, and delete the one that it had."""
    row = type(owner)._default_manager.filter(pk=owner.pk)
    old = list(row.select_for_update(no_key=True).values_list(field, flat=True))
    new = Picture.objects.create(webp=webp) if webp else None
    row.update(**{field: new})
    setattr(owner, field, new)
    Picture.objects.filter(pk__in=old).delete()
