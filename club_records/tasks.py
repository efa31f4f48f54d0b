from celery import shared_task

from club_records import merging
from common.tasks import every


@every(60)
@shared_task
def finish_merges() -> None:
    merging.finish_abandoned()
