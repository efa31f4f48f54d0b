"""Database work for the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

LARGEST_BATCH = 32

_threads = ThreadPoolExecutor(4, thread_name_prefix="socket")
_writer = ThreadPoolExecutor(1, thread_name_prefix="writer")
_writes: deque[tuple[Callable[[], Any], Future[Any]]] = deque()


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` on a thread, which keeps its connection for as long as that works."""

    def run() -> T:
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


async def write(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work`, which must undo its own writes if it raises, and answer once they are on disk.

    SQLite waits for the disk at every commit, with one writer at a time. So the writes that arrive
    during one commit share the next. PostgreSQL does the same by itself.
    """
    if "sqlite" not in settings.DATABASES["default"]["ENGINE"]:
        return await in_thread(work, *args, **kwargs)
    answer: Future[T] = Future()
    _writes.append((partial(work, *args, **kwargs), answer))
    _writer.submit(_commit_waiting_writes)
    return await asyncio.wrap_future(answer)


async def attempt(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
    """Write upkeep that comes round again. No failure may end the loop that asks for it."""
    try:
        await write(work, *args, **kwargs)
    except Error as error:
        logger.warning("%s failed: %s", work.__name__, error)
    except Exception:
        logger.exception("%s failed", work.__name__)


def _commit_waiting_writes() -> None:
    taken = (_writes.popleft() for __ in range(min(len(_writes), LARGEST_BATCH)))
    batch = [(work, answer) for work, answer in taken if answer.set_running_or_notify_cancel()]
    if not batch:
        return
    try:
        with transaction.atomic():
            replies = [_reply_to(work, answer) for work, answer in batch]
    except Exception as error:
        connection.close()
        replies = [partial(answer.set_exception, error) for __, answer in batch]
    for reply in replies:
        reply()


def _reply_to(work: Callable[[], Any], answer: Future[Any]) -> Callable[[], None]:
    try:
        return partial(answer.set_result, work())
    except Error:
        # After a full disk, SQLite may have rolled back everything: none of the batch is safe.
        raise
    except Exception as error:
        return partial(answer.set_exception, error)
