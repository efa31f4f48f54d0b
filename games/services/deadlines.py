"""Running out of time, but never because the site could not take a move.

Web processes record a heartbeat, which needs all that a move needs. The sweep ends only matches
whose deadline the heartbeat has reached. A gap in it is stored as an outage, and given back to each
clock by the sweep or by the match's next action, whichever comes first.
"""

import logging
from datetime import datetime
from functools import partial

from django.db import connection, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from common.errors import Refusal
from common.prepared import prepared
from common.rows import Driver
from games.engine import Action, Kind
from games.models import Heartbeat, LogEntry, Match, Outage

from .loading import lock
from .writing import advance

logger = logging.getLogger(__name__)

# These two run at each beat of an idle site, where the ORM would cost more than all the rest.
_ANY_DUE = f"SELECT MIN(deadline) <= %s FROM {Match._meta.db_table} WHERE deadline IS NOT NULL"
_BEAT = f"UPDATE {Heartbeat._meta.db_table} SET at = %s WHERE at BETWEEN %s AND %s"


def record_heartbeat(heard: datetime | None = None) -> bool:
    """Note that players could reach the site when it was last `heard` from, or else now.

    Says whether there is now work for the sweep.
    """
    driver, heard = Driver(), heard or timezone.now()
    stored = driver.stored_time
    [any_due] = driver.fetch_one(_ANY_DUE, [stored(heard)])
    if any_due is None:
        return False  # No match has a deadline.
    with transaction.atomic():
        _wait_as_a_move_would()
        # Only now, with the locks in hand, is it known how long a move would have waited.
        now = timezone.now()
        lately = now - Outage.SHORTEST
        if heard < lately:
            return False
        follows_one = driver.write(_BEAT, [stored(heard), stored(lately), stored(heard)])
        return bool(any_due) if follows_one else _note_outage(now)


def _note_outage(now: datetime) -> bool:
    """Store the gap before a heartbeat that follows none, and say if there was one."""
    last = Heartbeat.objects.select_for_update().first()
    if last and now - last.at <= Outage.SHORTEST:
        return False  # Another process was quicker.
    timed = Match.objects.filter(deadline__isnull=False)
    began = last.at if last else timed.aggregate(at=Min("updated_at", default=now))["at"]
    Outage.objects.create(began_at=began, ended_at=now)
    Heartbeat.objects.update_or_create(pk=last.pk if last else 1, defaults={"at": now})
    return True


def write_as_a_move_would() -> None:
    """Take a move's locks and commit to the disk, but change nothing."""
    with transaction.atomic():
        _wait_as_a_move_would()
        Outage.objects.create(began_at=timezone.now(), ended_at=timezone.now()).delete()


def sweep() -> None:
    """Give outages back to the clocks, and end every match whose time ran out outside them."""
    last = last_heartbeat()
    if last is None:
        return
    for outage in _outages():
        owed = Match.objects.filter(
            deadline__gt=outage.began_at, updated_at__lt=outage.ended_at - Outage.SHORTEST
        )
        for match_id in list(owed.order_by("deadline").values_list("id", flat=True)):
            with transaction.atomic():
                credit_outages(lock(match_id), timezone.now())
        outage.delete()
    for match_id in _due_by(last):
        try:
            with transaction.atomic():
                match, now = lock(match_id), timezone.now()
                credit_outages(match, now)
                enforce_deadline(match, last, now)
        except Refusal:
            logger.exception("Could not end match %s on time", match_id)


def enforce_deadline(match: Match, moment: datetime, now: datetime) -> bool:
    """Expire a locked match whose deadline had passed at `moment`. Say if that ended it."""
    if match.deadline is None or moment < match.deadline:
        return False
    late = (now - match.deadline).total_seconds()
    advance(match, Action(Kind.EXPIRE), now)
    logger.info("Match %s ran out of time, noticed %.1f s later", match.id, late)
    return match.is_over


def credit_outages(match: Match, now: datetime) -> None:
    """Give a locked match back every outage since its last change, and one that is still going on.

    This comes before any change, because afterwards the match no longer says what it is owed.
    """
    if match.deadline is None or not match.may_be_owed_time:
        return
    # In this order, an outage that ends between the two queries is still seen.
    last = last_heartbeat() or match.updated_at
    for outage in Outage.objects.filter(ended_at__gt=match.updated_at).order_by("ended_at"):
        _credit(match, outage.began_at, min(outage.ended_at, now))
    _credit(match, last, now)


def last_heartbeat() -> datetime | None:
    return next(iter(_heartbeats()), None)


@prepared
def _heartbeats() -> QuerySet[Heartbeat, datetime]:
    return Heartbeat.objects.order_by("pk").values_list("at", flat=True)


@prepared
def _outages() -> QuerySet[Outage]:
    return Outage.objects.order_by("ended_at")


@prepared
def _due_by(moment: datetime) -> QuerySet[Match, str]:
    return Match.objects.filter(deadline__lte=moment).values_list("id", flat=True)


def _credit(match: Match, start: datetime, end: datetime) -> None:
    # Crediting moves `updated_at`, so no stretch is credited twice, whoever notices it.
    start = max(start, match.updated_at)
    if match.deadline is None or match.deadline <= start or end - start <= Outage.SHORTEST:
        return
    advance(match, Action(Kind.CREDIT, time=start.timestamp()), end)
    # If the action that follows is refused, the credit is undone with it, and given again later.
    line = "Match %s got back %.1f s of an outage"
    transaction.on_commit(partial(logger.info, line, match.id, (end - start).total_seconds()))


def _wait_as_a_move_would() -> None:
    """SQLite has one lock for all writers, but on PostgreSQL a program can hold single tables."""
    if connection.vendor == "postgresql":
        tables = f"{Match._meta.db_table}, {LogEntry._meta.db_table}"
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {tables} IN ROW EXCLUSIVE MODE")
