"""The Celery app: on Redis if there is one, and otherwise on queues inside the process."""

import os
from typing import Any

from celery import Celery, Task
from django.conf import settings

from common.call_stack import with_room
from common.tasks import OUTGOING_QUEUE, SCHEDULE, SLOW_QUEUE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgsite.settings")
# Each worker would otherwise run all of Django's checks again as it starts.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


class RoomyTask(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return with_room(super().__call__, *args, **kwargs)


app = Celery("bgsite", task_cls="bgsite.celery:RoomyTask")
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    broker_transport=None if settings.REDIS_URL else "bgsite.runtime.transport:Transport",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    imports=["club_records.imports.tasks"],
    task_default_queue=SLOW_QUEUE,
    # Kombu counts an error reply from Redis (MISCONF, READONLY, OOM) as a channel's error, and by
    # default the first of those ends a worker for good.
    broker_channel_error_retry=True,
    task_routes={
        "games.tasks.sweep_deadlines": {"queue": "play"},
        "games.tasks.check_presence": {"queue": "play"},
        "bots.tasks.requeue_overdue_turns": {"queue": "play"},
        "tournaments.tasks.pull_results": {"queue": "tournaments"},
        "tournaments.tasks.run_schedule": {"queue": "tournaments"},
        "bots.tasks.take_turn": {"queue": "bots"},
        "analysis.tasks.analyse_queued_matches": {"queue": "analysis"},
        "analysis.tasks.advance_evaluations": {"queue": "rollouts"},
        "games.imports.tasks.read_uploads": {"queue": "analysis"},
        "activity.tasks.find_due_deliveries": {"queue": OUTGOING_QUEUE},
        "activity.tasks.deliver_to": {"queue": OUTGOING_QUEUE},
        "bgsite.demo.tasks.build": {"queue": "analysis"},
        "bgsite.demo.tasks.tend": {"queue": "bots"},
        "bgsite.demo.tasks.take_turns": {"queue": "bots"},
    },
    task_ignore_result=True,
    task_publish_retry=False,
    beat_schedule=SCHEDULE,
    beat_scheduler="celery.beat:Scheduler",
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
if settings.ON_SQLITE:
    # Opening SQLite costs more than most tasks do, and a file cannot drop a connection.
    app.conf.CELERY_DB_REUSE_MAX = 10**9
app.autodiscover_tasks()
app.set_default()
