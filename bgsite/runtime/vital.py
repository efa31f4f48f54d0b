"""A process that has lost a part exits, so that it is started again and not left half alive."""

import asyncio
import logging
import os
import sys
import threading
from typing import NoReturn

logger = logging.getLogger(__name__)


def exit_now(status: int) -> NoReturn:
    # Python would wait for a worker's thread, and so for an analysis of several minutes.
    try:
        logging.shutdown()
        sys.stdout.flush()
    finally:
        os._exit(status)


def exit_without(part: str, error: BaseException | None = None) -> NoReturn:
    """Exit at once. That is as safe as a crash: all that was acknowledged is in the database."""
    logger.critical("Exiting, because the %s has stopped.", part, exc_info=error)
    exit_now(1)


def exit_unless_cancelled(loop: asyncio.Task[None]) -> None:
    """For the end of a task that should run for as long as the process does."""
    if not loop.cancelled():
        exit_without(f"loop {getattr(loop.get_coro(), '__qualname__', '')}", loop.exception())


def exit_when_a_thread_fails() -> None:
    def failed(failure: threading.ExceptHookArgs) -> None:
        name = failure.thread.name if failure.thread else "unnamed"
        exit_without(f"{name} thread", failure.exc_value)

    threading.excepthook = failed
