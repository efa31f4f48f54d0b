from time import monotonic
from typing import Any

from celery import shared_task

from analysis import services
from common.tasks import enqueue, every
from games.models import Result

# Then the queue passes to uploads. Beat runs more often than this, so work goes straight on.
SLICE = 4


@every(2)
@shared_task
def analyse_queued_matches() -> None:
    until = monotonic() + SLICE
    while services.review_next_game() and monotonic() < until:
        pass


@every(20)
@shared_task
def queue_finished_matches(match_id: str | None = None) -> None:
    services.queue_finished_matches(match_id)


def enqueue_report(result: Result, **kwargs: Any) -> None:
    if result.match.has_moves:
        enqueue(queue_finished_matches, result.match_id)
