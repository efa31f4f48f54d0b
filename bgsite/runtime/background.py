"""Celery workers and beat, on threads of this process."""

import logging
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic, sleep
from typing import Any, NoReturn

from celery.beat import Scheduler, SchedulingError, Service
from celery.worker import WorkController, state

from bgsite.celery import app
from bgsite.runtime.transport import stop_waiting
from bgsite.runtime.vital import exit_without
from common.tasks import QUEUES

logger = logging.getLogger(__name__)

STOP_WITHIN = 2.0


@contextmanager
def workers(queues: Iterable[str]) -> Iterator[None]:
    """A worker for each queue, so that a thinking bot or a long analysis never delays a clock."""
    stopping = Event()
    threads = [_start(f"{queue} worker", _worker(queue).start, stopping) for queue in queues]
    try:
        yield
    finally:
        stopping.set()
        state.should_stop = True  # type: ignore[assignment]
        stop_waiting()
        # A task that is cut short is found again in the database, so none is worth waiting for.
        give_up = monotonic() + STOP_WITHIN
        for thread in threads:
            thread.join(max(0.0, give_up - monotonic()))


class PatientScheduler(Scheduler):
    """Celery's own wakes 10 ms before each task is due, and spins until it is."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        # Celery's own would log two tracebacks for each task while Redis refuses them.
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except SchedulingError as error:
            logger.warning("%s", error)


@contextmanager
def beat() -> Iterator[None]:
    app.loader.import_default_modules()
    # The database says what is due, so beat needs no file to remember it in.
    service = Service(app, max_interval=5, scheduler_cls=PatientScheduler)
    stopping = Event()
    _start("beat", service.start, stopping)
    try:
        yield
    finally:
        stopping.set()
        service.stop()


def wait() -> NoReturn:
    """Leave the threads to their work until a signal comes."""
    while True:
        sleep(3600)


def _worker(queue: str) -> Any:
    # A worker selects its queues on its app, so each needs an app of its own.
    own = type(app)(app.main, set_as_current=False, changes=dict(app.conf.changes or {}))
    own.autodiscover_tasks()
    return WorkController(
        app=own,
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="threads",
        concurrency=QUEUES[queue],
        # No limit: a thread pool acknowledges late enough to stall a worker that has one.
        prefetch_multiplier=0,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def _start(name: str, work: Callable[[], object], stopping: Event) -> Thread:
    def run() -> None:
        work()
        # A worker logs what it cannot recover from, and returns as if it had been asked to.
        if not stopping.is_set():
            exit_without(name)

    thread = Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
