"""Storing an import as a batch. A club stores one at a time, so a plan holds while it is stored."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from club_records import notices
from club_records.models import Batch
from clubs.models import Club
from clubs.services.founding import lock
from common.errors import Conflict, Refusal
from common.steps import in_steps
from ratings import services as ratings

from .plans import Order

T = TypeVar("T")
HOLD = timedelta(minutes=1)
PATIENCE_SECONDS = 10.0


class Busy(Conflict):
    code = "busy"

    def __init__(self) -> None:
        super().__init__(_("The club has an import under way. Try again when it is done."))


class Overtaken(Conflict):
    """It stalled for so long that its hold lapsed, and somebody else has taken over since."""

    def __init__(self) -> None:
        super().__init__(_("The import was interrupted. Look at the club’s list of imports."))


def held(club: Club) -> QuerySet[Batch]:
    return club.batches.filter(held_until__gt=timezone.now())


@contextmanager
def storing(
    kind: str, director: Player, club: Club, order: Order, event: str = ""
) -> Iterator[Batch | None]:
    """A new batch, or the one that this order's job had begun. None for a preview."""
    if not order.store:
        yield None
        return
    batch = _begin(order, club, kind=kind, director=director, event=event)
    try:
        yield batch
    except Overtaken:
        raise
    except Refusal:
        batch.refresh_from_db(fields=["added", "changed"])
        if not (batch.added or batch.changed or batch.people.exists()):
            batch.delete()
        raise
    else:
        _finish(batch)
    finally:
        _still_ours(batch).update(held_until=timezone.now())
    ratings.pull_results(take_over=True)


def in_held_steps(
    batch: Batch,
    items: Sequence[T],
    size: int,
    work: Callable[[Sequence[T]], object],
    progress: Callable[[int], object] = lambda done: None,
) -> None:
    def step(lot: Sequence[T]) -> None:
        until = timezone.now() + HOLD
        if not _still_ours(batch).update(held_until=until):
            raise Overtaken
        work(lot)
        batch.held_until = until

    in_steps(items, size, step, progress)


def count(batch: Batch, added: int, changed: int = 0) -> None:
    Batch.objects.filter(pk=batch.pk).update(
        added=F("added") + added, changed=F("changed") + changed
    )


def _still_ours(batch: Batch) -> QuerySet[Batch]:
    """Whoever takes a batch over, undoes it or begins another import changes its `held_until`."""
    return Batch.objects.filter(pk=batch.pk, held_until=batch.held_until)


def _begin(order: Order, club: Club, **columns: Any) -> Batch:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        with transaction.atomic():
            lock(club)
            own = club.batches.filter(job=order.job).first() if order.job else None
            if own and own.is_undone:
                raise Conflict(_("That import has been undone."))
            if not held(club).exclude(pk=own.pk if own else 0).exists():
                batch = own or Batch(club=club, job=order.job, file_name=order.file_name, **columns)
                club.batches.filter(status=Batch.Status.STORING).update(held_until=timezone.now())
                batch.held_until = timezone.now() + HOLD
                batch.save()
                return batch
        if time.monotonic() > give_up:
            raise Busy
        time.sleep(0.2)


@transaction.atomic
def _finish(batch: Batch) -> None:
    unfinished = Batch.objects.filter(pk=batch.pk, status=Batch.Status.STORING)
    is_news = unfinished.update(status=Batch.Status.STORED)
    batch.refresh_from_db(fields=["status", "added", "changed"])
    if is_news and (batch.added or batch.changed):
        activity.record(
            notices.Imported(
                subject=batch.club,
                actor=batch.director,
                batch=batch.pk,
                of=batch.kind,
                added=batch.added,
                changed=batch.changed,
            )
        )
