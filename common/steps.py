"""Large jobs write in short transactions, because on SQLite a move waits for the one writer."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.core.cache import cache
from django.db import connection, transaction
from redis import RedisError

from common.live.threads import writer_is_idle

T = TypeVar("T")

_PAUSE_SECONDS = 0.002
_LONGEST_PAUSE_SECONDS = 0.1
_LEASE_SECONDS = 60


def in_steps(
    items: Sequence[T],
    size: int,
    work: Callable[[Sequence[T]], object],
    progress: Callable[[int], object] = lambda done: None,
) -> None:
    """Give `work` a few items at a time, each lot in a transaction. It must be safe to stop."""
    for start in range(0, len(items), size):
        if start:
            pause()
        with transaction.atomic():
            work(items[start : start + size])
        progress(min(start + size, len(items)))


def pause() -> None:
    """Between steps. A lock is not a queue: without this, a thread would take it straight back.

    Moves go first, so that one seldom waits for more than the step that had already begun.
    """
    if not connection.in_atomic_block:
        time.sleep(_PAUSE_SECONDS)
        writer_is_idle.wait(_LONGEST_PAUSE_SECONDS)


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """For long thinking. It stands still during a move, which needs the interpreter too."""
    holds_the_lock = connection.in_atomic_block
    for item in items:
        if not (holds_the_lock or writer_is_idle.is_set()):
            writer_is_idle.wait(_LONGEST_PAUSE_SECONDS)
        yield item


@contextmanager
def lease(job: str) -> Iterator[bool]:
    """Whether nobody else is at this job. It only saves work: the job must be safe without it."""
    key, is_free = f"lease:{job}", True
    with suppress(RedisError):
        is_free = cache.add(key, True, _LEASE_SECONDS)
    try:
        yield is_free
    finally:
        if is_free:
            with suppress(RedisError):
                cache.delete(key)
