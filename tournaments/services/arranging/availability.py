"""A player's time zone and usual free hours, and the address of their calendar feed."""

from collections.abc import Iterable
from functools import cache
from zoneinfo import available_timezones

from django.core import signing
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Invalid, NotFound
from tournaments.models import Availability

HOURS_A_WEEK = 7 * 24

zones = cache(lambda: sorted({"UTC", *available_timezones()}))


def availability_of(player: Player) -> Availability:
    """An empty one, if none is stored."""
    return Availability.objects.filter(player=player).first() or Availability(player=player)


def note_zone(player: Player, zone: str | None) -> None:
    """Follow the zone of a player's browser, until they choose one."""
    own = availability_of(player)
    if zone and not own.zone_chosen and own.time_zone != zone:
        Availability.objects.update_or_create(player=player, defaults={"time_zone": zone})


def set_availability(player: Player, *, time_zone: str, free_hours: Iterable[int]) -> None:
    if time_zone not in zones():
        raise Invalid(_("That is not a time zone, such as Europe/London."))
    chosen = {"time_zone": time_zone, "zone_chosen": True, "free_hours": sorted(set(free_hours))}
    Availability.objects.update_or_create(player=player, defaults=chosen)


def calendar_path(player: Player) -> str:
    key = _signer().sign(f"{player.pk}-{availability_of(player).calendar_resets}")
    return reverse("tournaments:own_calendar", args=[key])


def reset_calendar(player: Player) -> None:
    Availability.objects.get_or_create(player=player)
    Availability.objects.filter(player=player).update(calendar_resets=F("calendar_resets") + 1)


def calendar_owner(key: str) -> Player:
    gone = NotFound(_("There is no such calendar."))
    try:
        pk, resets = map(int, _signer().unsign(key).split("-"))
    except signing.BadSignature as error:
        raise gone from error
    player = Player.objects.filter(pk=pk, user__is_active=True).first()
    if player is None or availability_of(player).calendar_resets != resets:
        raise gone
    return player


def _signer() -> signing.Signer:
    return signing.Signer(salt="own calendar", sep=".")
