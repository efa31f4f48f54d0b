"""Running out of time, but never because the site was down.

Web processes record a heartbeat that has passed through the live-update hub. The sweep ends only
matches whose deadline the heartbeat has reached, and a gap in it is given back to every clock.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from common.database import batched_commits
from common.errors import Refusal
from games.engine import Action, Kind
from games.models import Heartbeat, Match

from .writing import advance, lock

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=2)


def record_heartbeat() -> None:
    """Note that players can reach the site, having first credited any time when they could not."""
    timed = Match.objects.filter(deadline__isnull=False)
    if not timed.exists():
        return
    last = last_heartbeat()
    if last and timezone.now() - last > OUTAGE:
        with batched_commits():
            for match_id in list(timed.values_list("id", flat=True)):
                with transaction.atomic():
                    _credit(lock(match_id), last, timezone.now())
    with transaction.atomic():
        if not Heartbeat.objects.update(at=timezone.now()):
            Heartbeat.objects.get_or_create(pk=1, defaults={"at": timezone.now()})


def sweep() -> None:
    """End every match whose time ran out while the site was up."""
    last = last_heartbeat()
    if last is None:
        return
    for match_id in list(Match.objects.filter(deadline__lte=last).values_list("id", flat=True)):
        try:
            with transaction.atomic():
                enforce_deadline(lock(match_id), timezone.now())
        except Refusal:
            logger.exception("Could not end match %s on time", match_id)


def enforce_deadline(match: Match, now: datetime) -> bool:
    """Expire a locked match whose deadline passed, unless in an outage. Say if that ended it."""
    if match.deadline is None or now <= match.deadline:
        return False
    last = last_heartbeat()
    if not (last and last < match.deadline and _credit(match, last, now)):
        late = (now - match.deadline).total_seconds()
        advance(match, Action(Kind.EXPIRE), now)
        logger.info("Match %s ran out of time, noticed %.1f s later", match.id, late)
    return match.is_over


def credit_outage(match: Match, now: datetime) -> None:
    """Give a locked match back an outage that the heartbeat has yet to notice."""
    if last := last_heartbeat():
        _credit(match, last, now)


def last_heartbeat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def _credit(match: Match, last: datetime, now: datetime) -> bool:
    # Crediting moves `updated_at`, so no stretch is credited twice, whoever notices it.
    start = max(last, match.updated_at)
    if match.deadline is None or match.deadline <= start or now - start <= OUTAGE:
        return False
    advance(match, Action(Kind.CREDIT, time=start.timestamp()), now)
    logger.info("Match %s got back %.1f s of an outage", match.id, (now - start).total_seconds())
    return True
