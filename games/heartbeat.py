"""A web process's proof, twice a second, that a move could reach it and be passed on."""

import asyncio
import uuid
from contextlib import suppress

from common.live import hub
from common.live.threads import attempt, in_thread
from games import services

INTERVAL = 0.5


async def keep_beating() -> None:
    topic = f"heartbeat.{uuid.uuid4().hex}"
    came_back = asyncio.Event()
    hub().listen(topic, lambda message: came_back.set())
    while True:
        came_back.clear()
        await in_thread(hub().publish, topic, {"type": "heartbeat"})
        with suppress(TimeoutError):
            # Python 3.11's `wait_for` can swallow a cancellation, and the site would never stop.
            async with asyncio.timeout(2 * INTERVAL):
                await came_back.wait()
            await attempt(services.record_heartbeat)
        await asyncio.sleep(INTERVAL)
