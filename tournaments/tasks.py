from celery import shared_task

from common.tasks import every
from tournaments.services import upkeep


@every(10)
@shared_task
def pull_results() -> None:
    upkeep.pull_results()


@every(10)
@shared_task
def run_schedule() -> None:
    upkeep.run_schedule()
