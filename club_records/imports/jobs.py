"""Large imports, stored by a worker. One that is cut short is run again, and adds only the rest."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import in_language_of
from accounts.models import Player
from club_records.models import ImportJob
from clubs import services as clubs
from clubs.models import Club
from common import live
from common.errors import NotFound, Refusal

from . import running
from .batches import Busy, Overtaken
from .plans import Order

HOLD = timedelta(minutes=1)
_MOST_TRIES = 5
_TELL_EVERY_SECONDS = 0.5

unfinished = ImportJob.objects.filter(finished_at=None).order_by("pk")


def queue(kind: str, director: Player, club: Club, order: Order) -> ImportJob:
    clubs.require_director(club, director)
    running.require_size(order)
    sheet = {"file" if isinstance(order.source, bytes) else "text": order.source}
    return club.import_jobs.create(
        director=director,
        kind=kind,
        answers=order.answers,
        file_name=order.file_name,
        time_zone=timezone.get_current_timezone_name(),
        **sheet,
    )


def find_job(pk: int, viewer: Player) -> ImportJob:
    jobs = ImportJob.objects.filter(club__in=clubs.directed_by(viewer)).defer("file", "text")
    if job := jobs.select_related("club").filter(pk=pk).first():
        return job
    raise NotFound(_("There is no such import."))


def run_next() -> None:
    while job := _take():
        try:
            with in_language_of(job.director):
                _finish(job, **_outcome(job))
        except Overtaken:
            return
        except Busy:
            # Its turn comes after the club's other import, and waiting does not count as a try.
            _update(job, tries=job.tries, held_until=timezone.now())
            return


def _take() -> ImportJob | None:
    now = timezone.now()
    free = unfinished.filter(held_until__lte=now)
    for job in free.select_related("club", "director")[:1]:
        with transaction.atomic():
            if free.filter(pk=job.pk).update(held_until=now + HOLD, tries=job.tries + 1):
                return job
    return None


def _outcome(job: ImportJob) -> dict[str, Any]:
    if job.tries >= _MOST_TRIES:
        return {"refusal": _("The import kept being interrupted.")}
    source = bytes(job.file) or job.text
    order = Order(
        source,
        job.answers,
        store=True,
        skip_bad_rows=True,
        asks_date=True,
        file_name=job.file_name,
        job=job,
        on_progress=_teller(job),
    )
    try:
        with timezone.override(job.time_zone):
            plan = running.run(job.kind, job.director, job.club, order, None)
    except (Busy, Overtaken):
        raise
    except Refusal as refusal:
        return {"refusal": refusal.detail}
    assert plan.batch
    return {"added": plan.batch.added, "changed": plan.batch.changed}


def _teller(job: ImportJob) -> Callable[[int, int], None]:
    due = 0.0

    def tell(done: int, total: int) -> None:
        nonlocal due
        if done == total or time.monotonic() > due:
            due = time.monotonic() + _TELL_EVERY_SECONDS
            _update(job, done=done, total=total, held_until=timezone.now() + HOLD)

    return tell


def _finish(job: ImportJob, **outcome: Any) -> None:
    _update(job, file=b"", text="", answers={}, finished_at=timezone.now(), **outcome)


@transaction.atomic
def _update(job: ImportJob, **columns: Any) -> None:
    unfinished.filter(pk=job.pk).update(**columns)
    live.publish_change(job.topic)
