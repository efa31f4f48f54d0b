"""Database work for the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import cache, partial
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import translation

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Write = tuple[Callable[[], Any], asyncio.Future[Any]]

LARGEST_BATCH = 32

# A pool's threads take turns, so each finds its own caches and its connection's gone cold. Work
# goes to the first of these whenever that is free.
_first_thread = ThreadPoolExecutor(1, thread_name_prefix="socket")
_first_is_taken = Lock()
_other_threads = ThreadPoolExecutor(3, thread_name_prefix="socket")

writer_is_idle = Event()
"""Set while no socket's write, such as a move, is waiting or being made on SQLite."""
writer_is_idle.set()


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` on a thread, which keeps its connection for as long as that works."""
    job = _in_callers_language(partial(work, *args, **kwargs))

    def run() -> T:
        try:
            return job()
        except Error:
            connection.close()
            raise

    if _first_is_taken.acquire(blocking=False):
        running = _first_thread.submit(run)
        running.add_done_callback(lambda __: _first_is_taken.release())
    else:
        running = _other_threads.submit(run)
    return await asyncio.wrap_future(running)


async def write(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work`, which must undo its own writes if it raises, and answer once they are on disk.

    SQLite waits for the disk at every commit, with one writer at a time. So the writes that arrive
    during one commit share the next. PostgreSQL does the same by itself.
    """
    if not settings.ON_SQLITE:
        return await in_thread(work, *args, **kwargs)
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _writers_queue().put((_in_callers_language(partial(work, *args, **kwargs)), answer))
    return await answer


async def attempt(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Write upkeep that comes round again, and say if that worked. No failure may end its loop."""
    try:
        await write(work, *args, **kwargs)
    except Error as error:
        logger.warning("%s failed: %s", work.__name__, error)
    except Exception:
        logger.exception("%s failed", work.__name__)
    else:
        return True
    return False


def _in_callers_language(job: Callable[[], T]) -> Callable[[], T]:
    language = translation.get_language()

    def run() -> T:
        with translation.override(language):
            return job()

    return job if language == settings.LANGUAGE_CODE else run


@cache
def _writers_queue() -> SimpleQueue[Write]:
    writes: SimpleQueue[Write] = SimpleQueue()
    Thread(target=_keep_writing, args=[writes], name="writer", daemon=True).start()
    return writes


def _keep_writing(writes: SimpleQueue[Write]) -> None:
    while True:
        if writes.empty():
            writer_is_idle.set()
        batch = [writes.get()]
        writer_is_idle.clear()
        while len(batch) < LARGEST_BATCH and not writes.empty():
            batch.append(writes.get())
        outcomes = _commit([work for work, __ in batch])
        for (__, answer), outcome in zip(batch, outcomes, strict=True):
            with suppress(RuntimeError):  # The loop has closed, and nobody waits.
                answer.get_loop().call_soon_threadsafe(_reply, answer, outcome)


def _commit(batch: list[Callable[[], Any]]) -> list[Any]:
    """What each piece of work returned or raised."""
    try:
        with transaction.atomic() if len(batch) > 1 else nullcontext():
            return [_outcome_of(work) for work in batch]
    except Exception as error:
        with suppress(Error):
            connection.close()
        return [error] * len(batch)


def _outcome_of(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Error:
        # After a full disk, SQLite may have rolled back everything: none of the batch is safe.
        raise
    except Exception as error:
        return error


def _reply(answer: asyncio.Future[Any], outcome: Any) -> None:
    if answer.cancelled():
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
