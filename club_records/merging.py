"""Carrying out a merge in short steps, as a guest may have thousands of results.

The matches outside events pass over first, and then everything else in one transaction.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.registry import merge_matches, merge_players
from club_records.imports.batches import Busy
from club_records.models import Merge
from clubs.models import Club
from common.errors import Conflict
from common.prepared import prepared
from common.steps import in_steps
from games.models import Match
from games.models.matches import has_moves
from ratings import services as ratings

ABANDONED_AFTER = timedelta(seconds=30)
_STEP = 25


def decide(club: Club, guest: Player, target: Player) -> Merge:
    """Call with the club locked, in the transaction that checks the merge and logs it."""
    if Merge.objects.filter(guest__in=[guest, target]).exists():
        raise Conflict(_("A merge is under way. Try again in a minute."))
    return Merge.objects.create(club=club, guest=guest, target=target)


def carry_out(merge: Merge) -> None:
    theirs = Match.objects.filter(seats__player=merge.guest, result__club=merge.club, leg=None)
    loose = theirs.exclude(has_moves()).exclude(seats__player=merge.target)
    ids = list(loose.order_by("result__played_at").values_list("pk", flat=True))
    # The last few go with the rest, so a short history takes one transaction.
    in_steps(ids[:-_STEP], _STEP, partial(_hand_over, merge))
    try:
        with transaction.atomic():
            if _still_due(merge):
                merge_players(merge.guest, merge.target)
    except Conflict as refusal:
        # Since the decision the guest has been given a match or an entry, which stays theirs.
        if not isinstance(refusal, Busy):
            merge.delete()
        raise
    ratings.catch_up_if_quick()


def finish_abandoned() -> None:
    """One that has to wait for an import is tried again the next time."""
    for merge in _decided_before(timezone.now() - ABANDONED_AFTER):
        with suppress(Conflict):
            carry_out(merge)


@prepared
def _decided_before(moment: datetime) -> QuerySet[Merge]:
    return Merge.objects.filter(decided_at__lte=moment)


def _hand_over(merge: Merge, match_ids: Sequence[str]) -> None:
    if _still_due(merge):
        merge_matches(merge.guest, merge.target, match_ids)
        ratings.mark_for_rebuild(merge.club_id)


def _still_due(merge: Merge) -> bool:
    return bool(Merge.objects.select_for_update().filter(pk=merge.pk, target=merge.target))
