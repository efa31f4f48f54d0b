"""Whether moves and clocks can work, found by trying what they need."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from shutil import disk_usage
from threading import Lock
from time import monotonic

from django.conf import settings
from django.core.cache import cache
from django.db import Error, connection
from redis import RedisError

from common import pulses
from games import heartbeat
from games.services import deadlines

logger = logging.getLogger(__name__)

# Seconds.
LONGEST_WRITE = 3
LONGEST_WITHOUT_A_SWEEP = 15
# Bytes. SQLite can rewrite its journal on a full disk for a while, but cannot grow.
LEAST_FREE_SPACE = 2**20


def ailments() -> list[str]:
    """A sentence for each thing that is wrong. Anybody may read them, so causes go to the log."""
    found = (_write_trial.outcome(), _disk(), _refused_move(), _redis() or _sweep())
    return [line for line in found if line]


class WriteTrial:
    """A write on a thread of its own, so that a held lock takes no page's thread for long.

    However many ask, there is one at a time, and one a second at most.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="health")
        self._lock = Lock()
        self._trial: Future[str | None] | None = None
        self._began = 0.0

    def outcome(self) -> str | None:
        with self._lock:
            if self._trial is None or (self._trial.done() and monotonic() - self._began > 1):
                self._trial, self._began = self._thread.submit(self._write), monotonic()
            trial, give_up = self._trial, self._began + LONGEST_WRITE
        try:
            return trial.result(max(0, give_up - monotonic()))
        except TimeoutError:
            return "The database is locked, or does not answer."

    @staticmethod
    def _write() -> str | None:
        try:
            deadlines.write_as_a_move_would()
        except Error as error:
            logger.error("The health check could not write: %s", error)
            return "The database cannot be written to."
        finally:
            connection.close()
        return None


_write_trial = WriteTrial()


def _disk() -> str | None:
    is_full = settings.ON_SQLITE and disk_usage(settings.DATA_DIR).free < LEAST_FREE_SPACE
    return "The disk is full." if is_full else None


def _refused_move() -> str | None:
    return "The database has just refused a move." if heartbeat.refused_a_move() else None


def _redis() -> str | None:
    try:
        cache.set("health", True, 60)
    except RedisError as error:
        logger.error("The health check could not write to Redis: %s", error)
        return "Redis does not answer, or refuses to write."
    return None


def _sweep() -> str | None:
    # After a start, or once the cache has been emptied, the wait counts from the first asking.
    silence = pulses.seconds_since("sweep") or pulses.seconds_since("sweep.awaited")
    if silence is None:
        pulses.record("sweep.awaited")
    elif silence > LONGEST_WITHOUT_A_SWEEP:
        return "The clocks are not being swept: beat or the worker for play is not running."
    return None
