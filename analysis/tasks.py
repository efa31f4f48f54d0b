from typing import Any

from celery import shared_task

from analysis import services
from common.tasks import enqueue, every, work_in_turns
from games.models import Result

# Seconds. Then the queue passes to uploads.
SLICE = 4


# Each prompt during a backlog adds a run that queues itself again, so the surplus must expire.
@every(10)
@shared_task(expires=3 * SLICE)
def analyse_queued_matches() -> None:
    work_in_turns(analyse_queued_matches, _analyse_one_game, SLICE)


def _analyse_one_game() -> bool:
    return services.review_next_game() or services.review_game_early()


@every(20)
@shared_task(expires=3 * SLICE)
def advance_evaluations() -> None:
    work_in_turns(advance_evaluations, services.advance_next_evaluation, SLICE)


@every(3600)
@shared_task
def summarise_old_reports() -> None:
    work_in_turns(summarise_old_reports, services.summarise_old_report, SLICE)


@every(3600)
@shared_task
def drop_spent_reviews() -> None:
    services.drop_spent_reviews()


@every(20)
@shared_task
def queue_finished_matches() -> None:
    if services.queue_finished_matches():
        enqueue(analyse_queued_matches)


def enqueue_report(result: Result, **kwargs: Any) -> None:
    if result.match.has_moves:
        enqueue(queue_finished_matches)
