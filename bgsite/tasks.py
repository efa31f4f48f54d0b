"""Proof, for the status page, that beat reaches a worker on each queue."""

from celery import shared_task

from common import pulses
from common.tasks import QUEUES, SCHEDULE

PULSE_SECONDS = 5


@shared_task
def pulse(queue: str) -> None:
    pulses.record(f"queue.{queue}")


for _queue in QUEUES:
    SCHEDULE[f"pulse.{_queue}"] = {
        "task": pulse.name,
        "schedule": PULSE_SECONDS,
        "args": [_queue],
        "options": {"queue": _queue, "expires": 2 * PULSE_SECONDS},
    }
