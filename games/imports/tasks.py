from time import monotonic

from celery import shared_task

from common.tasks import every
from games.imports import services

# Then the queue passes to the analysis of matches, until beat or an upload prompts this again.
SLICE = 8


@every(5)
@shared_task
def read_uploads() -> None:
    until = monotonic() + SLICE
    while services.read_waiting_files() and monotonic() < until:
        pass
