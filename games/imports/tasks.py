from celery import shared_task

from common.tasks import every, work_in_turns
from games.imports import services

# Seconds. Then the queue passes to the analysis of matches.
SLICE = 8


@every(30)
@shared_task(expires=4 * SLICE)
def read_uploads() -> None:
    work_in_turns(read_uploads, services.read_waiting_files, SLICE)
