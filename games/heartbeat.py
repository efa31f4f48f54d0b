"""The web processes' constant proof that a move could reach each and be passed on."""

import asyncio
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from common.live import Message, hub
from common.live.threads import attempt, in_thread
from common.tasks import enqueue
from games import services
from games.tasks import sweep_deadlines

TOPIC = "heartbeat"
INTERVAL = 0.75
# How long a board takes to notice that its web process has gone silent, and to reach another.
TIME_TO_RECONNECT = timedelta(seconds=15)
# How long a player is given to send a move again, after the database refused one.
TIME_TO_RETRY = timedelta(seconds=5)
LONG_AGO = datetime.fromtimestamp(0, UTC)

_move_refused_at = LONG_AGO


@contextmanager
def taking_a_move() -> Iterator[None]:
    """A disk can have room for a heartbeat and none for a move, so moves report their failures."""
    global _move_refused_at
    try:
        yield
    except (OperationalError, InterfaceError):
        _move_refused_at = timezone.now()
        raise


def refused_a_move() -> bool:
    """Whether the database has just failed one in this process."""
    return timezone.now() - _move_refused_at <= TIME_TO_RETRY


class Processes:
    """When each web process last said, through the hub, that it could take a move."""

    def __init__(self) -> None:
        self.own_name = uuid.uuid4().hex
        self.own_beat_came_back = asyncio.Event()
        self._heard = {self.own_name: LONG_AGO}

    def hear(self, beat: Message) -> None:
        if beat.get("well"):
            self._heard[beat["process"]] = timezone.now()
        if beat.get("process") == self.own_name:
            self.own_beat_came_back.set()

    def all_heard_at(self) -> datetime:
        """A silent process holds this back until its players have had time to move to another."""
        gone = timezone.now() - TIME_TO_RECONNECT
        self._heard = {
            name: at for name, at in self._heard.items() if at > gone or name == self.own_name
        }
        return min(self._heard.values())


def record_heartbeat(heard: datetime) -> None:
    if services.record_heartbeat(heard):
        enqueue(sweep_deadlines)


async def keep_beating() -> None:
    processes, could_write = Processes(), True
    hub().listen(TOPIC, processes.hear)
    while True:
        well = could_write and not refused_a_move()
        beat = {"type": "heartbeat", "process": processes.own_name, "well": well}
        processes.own_beat_came_back.clear()
        await in_thread(hub().publish, [(TOPIC, beat)])
        with suppress(TimeoutError):
            # Python 3.11's `wait_for` can swallow a cancellation, and the site would never stop.
            async with asyncio.timeout(2 * INTERVAL):
                await processes.own_beat_came_back.wait()
            could_write = await attempt(record_heartbeat, processes.all_heard_at())
        await asyncio.sleep(INTERVAL)
