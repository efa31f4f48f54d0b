"""Publish from any thread; listen on the web process's event loop."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import orjson
import redis
import redis.asyncio
from django.core.exceptions import ImproperlyConfigured
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

Message = dict[str, Any]
News = list[tuple[str, Message]]
"""Messages, each with its topic."""
Listener = Callable[[Message], None]

# Sent to every listener after a gap in which messages may have been lost.
RESYNC: Message = {"type": "resync"}


class Hub:
    """Delivery within one process, at a cost that does not grow with the idle listeners."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def check(self) -> None:
        """Raise `ImproperlyConfigured` if messages cannot get through."""

    async def run(self) -> None:
        """Deliver messages until cancelled."""
        self._loop = asyncio.get_running_loop()
        try:
            await asyncio.Future()
        finally:
            self._loop = None

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def ignore(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def publish(self, news: News) -> None:
        if (loop := self._loop) and any(topic in self._listeners for topic, __ in news):
            loop.call_soon_threadsafe(self._deliver, news)

    def _deliver(self, news: News) -> None:
        for topic, message in news:
            for listener in list(self._listeners.get(topic, ())):
                listener(message)


class RedisHub(Hub):
    """Delivery to every web process, over one subscription each."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url
        self._redis = redis.Redis.from_url(
            url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 1)
        )
        # Channels ignore the database number, and two sites may share a server.
        self._channel = f"bgsite:{self._redis.get_connection_kwargs().get('db', 0)}"

    def check(self) -> None:
        try:
            self._redis.ping()
        except redis.RedisError as error:
            raise ImproperlyConfigured(f"cannot use REDIS_URL: {error}") from error

    def publish(self, news: News) -> None:
        try:
            self._redis.publish(self._channel, orjson.dumps(news))
        except redis.RedisError as error:
            logger.warning("Could not publish to %s: %s", news[0][0], error)

    async def run(self) -> None:
        while True:
            try:
                await self._subscribe()
            except (redis.RedisError, OSError) as error:
                logger.warning("Lost live updates, and trying again: %s", error)
                await asyncio.sleep(0.5)

    async def _subscribe(self) -> None:
        client = redis.asyncio.Redis.from_url(self._url, socket_timeout=None, socket_keepalive=True)
        async with client, client.pubsub() as subscription:
            await subscription.subscribe(self._channel)
            async for item in subscription.listen():
                if item["type"] == "subscribe":
                    for listener in set().union(*self._listeners.values()):
                        listener(RESYNC)
                else:
                    self._deliver(orjson.loads(item["data"]))
