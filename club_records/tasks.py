from celery import shared_task

from club_records.imports import jobs
from common.tasks import every


@every(30)
@shared_task
def run_imports() -> None:
    jobs.run_next()
