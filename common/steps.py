"""Large jobs write in short transactions, because on SQLite a move waits for the one writer."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

_PAUSE_SECONDS = 0.002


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
    """Between steps. A lock is not a queue: without this, a thread would take it straight back."""
    if not connection.in_atomic_block:
        time.sleep(_PAUSE_SECONDS)
