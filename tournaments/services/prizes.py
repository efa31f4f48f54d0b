"""The desk's list of who has paid. The site moves no money."""

from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import services as clubs
from common import live
from common.errors import Conflict, Invalid
from tournaments.models import Entry, Payment, Purse, Tournament

PERCENTAGES = ("percentages", "side_pool_percentages")
SETTINGS = (
    *("entry_fee", "re_entry_fee", "added", "kept_percent", "percentages"),
    *("side_pool_fee", "side_pool_percentages"),
)


def purse_of(tournament: Tournament) -> Purse:
    return Purse.objects.filter(tournament=tournament).first() or Purse(tournament=tournament)


def fees_due(entry: Entry) -> int:
    return 1 + sum(entrant == entry.pk for entrant, *__ in entry.tournament.re_entered)


def save_purse(director: Player, tournament: Tournament, **settings: Any) -> None:
    clubs.require_director(tournament.club, director)
    for name in settings.keys() & PERCENTAGES:
        percentages: list[Decimal] = settings[name]
        if (total := sum(percentages, Decimal())) != 100:
            message = _("The percentages add up to %(total)s, and must add up to 100.")
            raise Invalid(message % {"total": f"{total.normalize():f}"})
        if not all(percentages):
            raise Invalid(_("Leave out a place that gets nothing."))
        settings[name] = [f"{each.normalize():f}" for each in percentages]
    Purse.objects.update_or_create(settings, tournament=tournament)
    _publish(tournament)


@transaction.atomic
def record_payment(
    director: Player, entry: Entry, *, paid: bool | None = None, side_pool: bool | None = None
) -> None:
    """Tick that an entrant has `paid` all that is due so far, or is in the `side_pool`."""
    clubs.require_director(entry.tournament.club, director)
    if entry.team_id:
        raise Conflict(_("A team pays as one, so tick the team."))
    ticks = {"fees": None if paid is None else paid * fees_due(entry), "side_pool": side_pool}
    given = {name: value for name, value in ticks.items() if value is not None}
    Payment.objects.update_or_create(given, entry=entry)
    _publish(entry.tournament)


def _publish(tournament: Tournament) -> None:
    live.publish_change(f"desk.{tournament.club_id}")
