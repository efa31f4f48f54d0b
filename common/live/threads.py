"""Database work for the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

logger = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_threads = ThreadPoolExecutor(4, thread_name_prefix="socket")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run `work` on a thread, which keeps its connection for as long as that works."""

    def run() -> T:
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


async def attempt(work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
    """Run upkeep that comes round again, and so can do without the database for a moment."""
    try:
        await in_thread(work, *args, **kwargs)
    except Error as error:
        logger.warning("%s failed: %s", work.__name__, error)
