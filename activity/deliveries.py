"""Sending facts to receivers over HTTP, at least once each.

A delivery is stored with its fact, and stays due until its receiver has taken it. One thread at a
time holds a receiver, so a slow one keeps a single thread and delays only its own deliveries.
"""

import logging
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from http import HTTPStatus

from celery import signature
from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.languages import in_language_of
from activity.models import Delivery, Fact, Notification, Receiver
from activity.transports import call_for
from common import live, outgoing
from common.outgoing import Answer, Fault
from common.tasks import enqueue

logger = logging.getLogger(__name__)

# After each failure in turn. The last is repeated.
RETRY_SECONDS = (5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600)
TRIED_FOR = timedelta(days=3)
PUSH_TRIED_FOR = timedelta(days=1)
LOGGED_FOR = timedelta(days=30)
# A process that dies in the middle of a call lets go of its receiver after this long.
HELD_FOR = timedelta(seconds=outgoing.CALL_SECONDS + 5)

_RECEIVER_IS_DOWN = (Fault.NOT_ALLOWED, Fault.UNREACHABLE, Fault.CERTIFICATE)
_SUBSCRIPTION_IS_OVER = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def queue(fact: Fact, receivers: Collection[Receiver], after: timedelta = timedelta(0)) -> None:
    queue_all([(fact, receivers)], after)


def queue_all(
    facts: Iterable[tuple[Fact, Collection[Receiver]]], after: timedelta = timedelta(0)
) -> None:
    due_at = timezone.now() + after
    deliveries = [
        Delivery(receiver=each, fact=fact, due_at=due_at) for fact, own in facts for each in own
    ]
    if deliveries:
        Delivery.objects.bulk_create(deliveries, 500)
        prompt()


def prompt() -> None:
    enqueue(signature("activity.tasks.find_due_deliveries"))


def wake(receiver: Receiver) -> None:
    """End its stop, and any rest that is too long to be a thread's hold on it."""
    row, now = Receiver.objects.filter(pk=receiver.pk), timezone.now()
    row.update(stopped=False)
    row.filter(not_before__gt=now + HELD_FOR).update(not_before=now)
    receiver.stopped = False


def receivers_with_work() -> Iterable[int]:
    free = due().filter(receiver__not_before__lte=timezone.now())
    return set(free.values_list("receiver", flat=True))


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now()).order_by()


def deliver_to(receiver_id: int) -> None:
    """Send all that is due, oldest first, unless the receiver is held or must be left alone."""
    receiver = Receiver.objects.filter(pk=receiver_id)
    while delivery := due().filter(receiver=receiver_id).select_related("receiver").first():
        until = timezone.now() + HELD_FOR
        if not receiver.filter(not_before__lte=timezone.now()).update(not_before=until):
            return
        # Another thread may have sent it since it was read.
        rest_until = _attempt(delivery) if due().filter(pk=delivery.pk).exists() else None
        receiver.filter(not_before=until).update(not_before=rest_until or timezone.now())


def _attempt(delivery: Delivery) -> datetime | None:
    """Gives the time until which its receiver should be left alone, if there is one."""
    receiver, row = delivery.receiver, Delivery.objects.filter(pk=delivery.pk)
    if receiver.is_device and not _is_worth_pushing(delivery):
        row.delete()
        return None
    answer, now = _send(delivery), timezone.now()
    taken = answer.status is not None and 200 <= answer.status < 300
    if receiver.is_device and taken:
        row.delete()
        return None
    if receiver.is_device and answer.status in _SUBSCRIPTION_IS_OVER:
        receiver.delete()
        return None

    wait = RETRY_SECONDS[min(delivery.attempts, len(RETRY_SECONDS) - 1)]
    retry_at = now + timedelta(seconds=min(max(wait, answer.retry_after), RETRY_SECONDS[-1]))
    row.update(
        attempts=delivery.attempts + 1,
        tried_at=now,
        status=answer.status,
        fault=answer.fault,
        delivered=taken,
        due_at=None if taken else retry_at,
    )
    waiting = receiver.deliveries.exclude(due_at=None)
    if answer.status == HTTPStatus.GONE:
        Receiver.objects.filter(pk=receiver.pk).update(stopped=True)
        waiting.update(due_at=None)
    elif not taken:
        waiting.filter(fact__at__lt=now - TRIED_FOR).update(due_at=None)
    live.publish_change(receiver.topic)
    # The later ones wait behind it, and so keep their order.
    is_down = answer.fault in _RECEIVER_IS_DOWN or answer.status == HTTPStatus.TOO_MANY_REQUESTS
    return retry_at if is_down else None


def _is_worth_pushing(delivery: Delivery) -> bool:
    """Not once it has been read, replaced or taken back."""
    line = Notification.objects.filter(
        player=delivery.receiver.player_id,
        player__user__is_active=True,
        fact=delivery.fact_id,
        fact__at__gte=timezone.now() - PUSH_TRIED_FOR,
        read=False,
    )
    return line.exists()


def _send(delivery: Delivery) -> Answer:
    try:
        with in_language_of(delivery.receiver.player):
            call = call_for(delivery)
        if not settings.ON_SQLITE and not connection.in_atomic_block:
            connection.close()  # The pool has fewer connections than there may be slow receivers.
        return outgoing.send(call)
    except Exception:
        # It counts as an attempt, or it would stand in the way of all that come after it.
        logger.exception("Could not send delivery %s", delivery.pk)
        return Answer()


def forget_old() -> None:
    Delivery.objects.filter(fact__at__lt=timezone.now() - LOGGED_FOR).delete()
