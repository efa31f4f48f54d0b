"""Queues only speed things up: all pending work is also in the database."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from time import monotonic
from typing import Any, TypeVar

from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Mail, rating replays, imports, and every other task that `bgsite.celery` sends nowhere else.
SLOW_QUEUE = "slow"
# Push, chat groups and webhooks. A thread is started only when all the others wait for an answer.
OUTGOING_QUEUE = "outgoing"
# Each queue, and how many of its tasks one worker runs at once.
QUEUES = {
    "play": 2,
    "tournaments": 2,
    "bots": 2,
    "analysis": 1,
    "rollouts": 1,
    SLOW_QUEUE: 4,
    OUTGOING_QUEUE: 32,
}
# A process that is asked for one of these queues also starts workers for its companions.
COMPANION_QUEUES = {"play": ["tournaments"], "analysis": ["rollouts", SLOW_QUEUE, OUTGOING_QUEUE]}
SCHEDULE: dict[str, dict[str, Any]] = {}


def every(seconds: float) -> Callable[[T], T]:
    """Have beat run a task as it starts, and then this often. Goes above `@shared_task`.

    Each run costs an idle site some milliseconds, so work that should be prompt is also enqueued.
    """

    def register(task: T) -> T:
        name = task.name  # type: ignore[attr-defined]
        # Runs that piled up while no worker was there are dropped: the next does their work.
        SCHEDULE[name] = {
            "task": name,
            "schedule": seconds,
            "options": {"expires": seconds + 5},
            "last_run_at": datetime.fromtimestamp(0, UTC),
        }
        return task

    return register


def work_in_turns(task: Any, step: Callable[[], bool], seconds: float) -> None:
    """Repeat `step` while it finds work. After `seconds`, let other tasks run before going on."""
    until = monotonic() + seconds
    while step():
        if monotonic() >= until:
            enqueue(task)
            return


def enqueue(task: Any, *args: Any) -> None:
    """Queue a task once the transaction commits. If the broker is down, beat makes up for it."""

    def send() -> None:
        try:
            task.delay(*args)
        except (OperationalError, RedisError, OSError) as error:
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)
