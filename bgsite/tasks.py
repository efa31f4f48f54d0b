"""Proof, for the status page, that tasks reach a worker on each queue."""

from typing import Any

from celery.signals import task_prerun

from common import pulses

# Beat sends something to every queue at least this often.
PULSE_SECONDS = 20


@task_prerun.connect
def record_pulse(task: Any, **kwargs: Any) -> None:
    if delivery := task.request.delivery_info:
        pulses.record(f"queue.{delivery['routing_key']}")
