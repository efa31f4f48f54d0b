from celery import shared_task

from common.tasks import every

from . import jobs


@every(30)
@shared_task
def run_imports() -> None:
    jobs.run_next()
