from celery import shared_task

from common.tasks import enqueue, every

from . import building, playing
from .models import Demo


@shared_task
def build() -> None:
    if demo := building.take_on():
        building.build(demo)


@every(2)
@shared_task
def tend() -> None:
    demo = Demo.objects.first()
    if demo and demo.is_ready:
        playing.take_turns()
        playing.restock(demo)
    elif demo and demo.stage == Demo.Stage.WANTED:
        enqueue(build)
