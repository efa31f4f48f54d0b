from celery import shared_task

from common.tasks import every

from . import jobs, undoing


@every(30)
@shared_task
def run_imports() -> None:
    jobs.run_next()


@every(30)
@shared_task
def finish_undoing() -> None:
    undoing.finish_abandoned()
