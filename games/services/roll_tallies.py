"""How often each roll was dealt in finished matches, on the site and to each player."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import Player
from games.dice import deals_of
from games.models import Match, RollTally

from .loading import lock


def tally_rolls() -> None:
    """Add the rolls of matches that have ended to the site's count and to their players'."""
    for match_id in list(Match.objects.filter(tally_due=True).values_list("id", flat=True)):
        with transaction.atomic():
            # Holding the site's row makes all who tally take turns.
            site = _locked(None)
            match = lock(match_id)
            if match.tally_due:
                _count(match, site, 1)
                match.tally_due = False
                match.save(update_fields=["tally_due"])


@transaction.atomic
def take_back_rolls(matches: Iterable[Match]) -> None:
    """For matches that are about to be deleted."""
    site = _locked(None)
    for match in matches:
        if match.is_over and match.commitment and not match.tally_due:
            _count(match, site, -1)
    if not any(site.counts):
        site.delete()


def merge_tallies(source: Player, target: Player) -> None:
    if theirs := RollTally.objects.filter(player=source).first():
        own = _locked(target)
        own.counts = [a + b for a, b in zip(own.counts, theirs.counts, strict=True)]
        own.save()


def _locked(player: Player | None) -> RollTally:
    rows = RollTally.objects.select_for_update()
    tally, __ = rows.get_or_create(player=player)
    tally.counts = tally.counts or [0] * len(RollTally.ROLLS)
    return tally


def _count(match: Match, site: RollTally, step: int) -> None:
    own = [_locked(player) for player in match.players]
    for deal in deals_of(match):
        index = RollTally.ROLLS.index(tuple(deal["dice"]))
        site.counts[index] += step
        # An opening throw is one die from each player, so it is neither's.
        if deal.get("opening") is False:
            own[deal["seat"]].counts[index] += step
    RollTally.objects.bulk_update([site, *own], ["counts"])
