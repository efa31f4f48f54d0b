"""Every write to ratings.

One worker at a time holds the ledger. It works out what is due with no lock held, and writes it in
short steps. What is due is struck off only in the last, so a worker that dies loses nothing.
"""

import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Min, Q
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from common import live
from common.bulk import insert_like
from common.steps import in_steps
from games.models import PendingResult, Result
from ratings.models import Ledger, Rating, RatingChange, Rebuild, Start
from ratings.replay import Amendment, Delisting, Write, replay
from ratings.standings import Step

READER = "ratings"
HOLD = timedelta(seconds=15)
_STEP = 100
# A replay of up to this many results is quick enough for a request to wait for.
_QUICK = 10_000

pending = PendingResult.objects.filter(reader=READER)


class _Overtaken(Exception):
    """Somebody else holds the ledger now, and will do this work."""


def wants(result: Result) -> bool:
    return result.rated or result.revision > 1


def pull_results(*, take_over: bool = False) -> None:
    """Take in every result that is pending, replaying from any that is late or corrected.

    If another worker is at it, leave it to them; or with `take_over`, see it done before returning.
    """
    while pending.exists() or Rebuild.objects.exists():
        holder = uuid.uuid4().hex
        if not _take_ledger(holder, take_over):
            return
        try:
            _catch_up(holder)
        except _Overtaken:
            if not take_over:
                return


def catch_up_if_quick() -> None:
    """After a change, for whoever is waiting to see it. A long replay is left to the worker."""
    due = dict(pending.values_list("result__club").annotate(Min("result__played_at")))
    due |= dict.fromkeys(Rebuild.objects.values_list("club", flat=True))
    for club_id, since in due.items():
        results = Result.objects.filter(club=club_id)
        if (results.filter(played_at__gte=since) if since else results)[_QUICK:].exists():
            return
    pull_results(take_over=True)


def is_behind(club: Club) -> bool:
    """Whether the club's list has yet to take in a change."""
    return Rebuild.objects.filter(club=club).exists() or pending.filter(result__club=club).exists()


def rebuild(club: Club | None = None) -> None:
    """Work out a club's list, or the site's, again from nothing."""
    mark_for_rebuild(club.pk if club else None)
    pull_results(take_over=True)


@transaction.atomic
def mark_for_rebuild(club_id: int | None) -> None:
    """For a change to what a list is made from. A replay under way is out of date, and stops."""
    Ledger.objects.update_or_create(pk=1, defaults={"holder": "", "held_until": None})
    Rebuild.objects.get_or_create(club_id=club_id)


def fix_rating(player: Player, value: float) -> None:
    """Give a bot a rating on the site's list that results do not move."""
    fixed = {"value": value, "fixed": True}
    Rating.objects.update_or_create(player=player, club=None, defaults=fixed)


@transaction.atomic
def add_starts(club: Club, starts: Sequence[Start]) -> None:
    """Say where players start on a club's list. The next pull replays it."""
    if starts:
        mark_for_rebuild(club.pk)
        Start.objects.bulk_create(starts)


def set_starting_ratings(club: Club, values: dict[Player, float]) -> None:
    """Ratings that stand before every result."""
    add_starts(club, [Start(club=club, player=each, value=values[each]) for each in values])
    pull_results(take_over=True)


@transaction.atomic
def _take_ledger(holder: str, take_over: bool) -> bool:
    now = timezone.now()
    Ledger.objects.get_or_create(pk=1)
    free = Q() if take_over else Q(held_until=None) | Q(held_until__lt=now)
    return bool(Ledger.objects.filter(free).update(holder=holder, held_until=now + HOLD))


def _keep_ledger(holder: str) -> None:
    with transaction.atomic():
        if not Ledger.objects.filter(holder=holder).update(held_until=timezone.now() + HOLD):
            raise _Overtaken


def _catch_up(holder: str) -> None:
    taken = list(pending.values_list("pk", "result__match"))
    rebuilds = dict(Rebuild.objects.values_list("pk", "club"))
    starts, players = _affected([match_id for __, match_id in taken])
    pulse = _now_and_then(partial(_keep_ledger, holder))
    writes = [
        write
        for club_id, start in (starts | dict.fromkeys(rebuilds.values())).items()
        for write in replay(club_id, start, players[club_id], pulse)
    ]

    def write(lot: Sequence[Write]) -> None:
        _keep_ledger(holder)
        _write(lot)

    def strike_off(lot: Sequence[tuple[int, str]]) -> None:
        _keep_ledger(holder)
        PendingResult.objects.filter(pk__in=[pk for pk, __ in lot]).delete()

    in_steps(writes, _STEP, write)
    in_steps(taken, 10 * _STEP, strike_off)
    with transaction.atomic():
        _keep_ledger(holder)
        Rebuild.objects.filter(pk__in=rebuilds).delete()
        Ledger.objects.update(holder="", held_until=None)
    # Of a large import, nobody has the matches open.
    for __, match_id in taken[-_STEP:]:
        live.publish_change(f"match.{match_id}")
    live.publish_change("ratings")


def _affected(
    match_ids: list[str],
) -> tuple[dict[int | None, datetime | None], dict[int | None, set[int]]]:
    """For each list that any revision of these matches was for: from when, and for whom."""
    starts: dict[int | None, datetime | None] = {}
    players: dict[int | None, set[int]] = defaultdict(set)
    columns = ("club", "attested", "played_at", "winner", "loser")
    for first in range(0, len(match_ids), 500):
        revisions = Result.objects.filter(match__in=match_ids[first : first + 500], rated=True)
        for club_id, attested, played_at, *pair in revisions.values_list(*columns):
            for list_ in [club_id] * bool(club_id) + [None] * attested:
                starts[list_] = min(played_at, starts.get(list_) or played_at)
                players[list_].update(pair)
    return starts, players


def _now_and_then(job: Callable[[], None]) -> Callable[[], None]:
    due = timezone.now() + HOLD / 3

    def pulse() -> None:
        nonlocal due
        if timezone.now() > due:
            job()
            due = timezone.now() + HOLD / 3

    return pulse


def _write(lot: Sequence[Write]) -> None:
    amendments = [each for each in lot if isinstance(each, Amendment)]
    if obsolete := [pk for each in amendments for pk in each.obsolete]:
        RatingChange.objects.filter(pk__in=obsolete).delete()
    steps = ((each.club_id, *step) for each in amendments for step in each.new)
    insert_like(RatingChange(), ["club", *Step._fields], steps)
    if delisted := [each.pk for each in lot if isinstance(each, Delisting)]:
        Rating.objects.filter(pk__in=delisted).delete()
    Rating.objects.bulk_create(
        [each for each in lot if isinstance(each, Rating)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["value", "experience"],
    )
