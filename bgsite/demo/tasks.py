from celery import shared_task

from common.tasks import enqueue, every

from . import building, playing
from .models import Demo

TEND_SECONDS = 10
TURN_SECONDS = 2


@shared_task
def build() -> None:
    if demo := building.take_on():
        building.build(demo)


@every(TEND_SECONDS)
@shared_task
def tend() -> None:
    """Beat calls seldom, as most sites have no demo. This fills the time until its next call."""
    demo = Demo.objects.first()
    if demo and demo.is_ready:
        playing.take_turns()
        playing.restock(demo)
        for seconds in range(TURN_SECONDS, TEND_SECONDS, TURN_SECONDS):
            take_turns.apply_async(countdown=seconds, expires=seconds + TURN_SECONDS)
    elif demo and demo.stage == Demo.Stage.WANTED:
        enqueue(build)


@shared_task
def take_turns() -> None:
    playing.take_turns()
