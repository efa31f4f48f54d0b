from celery import shared_task

from common.tasks import every
from ratings import services


@every(20)
@shared_task
def pull_results() -> None:
    services.pull_results()
