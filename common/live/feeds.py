"""Reading a source once after each change, for all the sockets of this process that watch it."""

import asyncio
import gzip
import logging
import time
from collections.abc import Callable, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import orjson
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import timezone, translation

from . import Message, hub
from .parts import NO_PART, SOURCES, Part

logger = logging.getLogger(__name__)

# One change is often several writes.
_SETTLE_SECONDS = 0.1
# Some parts tell the time, and a message may have been lost.
_REREAD_SECONDS = 60

_threads = ThreadPoolExecutor(2, thread_name_prefix="feed")
_feeds: dict[str, "_Feed"] = {}


class Locale(NamedTuple):
    zone: str | None
    language: str


@dataclass(eq=False)
class Watcher:
    """One socket's interest in one topic."""

    topic: str
    player_id: int | None
    locale: Locale
    stamps: dict[str, str]
    """What its page shows now, by the part's name."""
    send: Callable[[Message], None]

    def start(self) -> None:
        if self.topic not in _feeds:
            _feeds[self.topic] = _Feed(self.topic)
        _feeds[self.topic].watchers.add(self)
        _feeds[self.topic].due.set()

    def stop(self) -> None:
        if feed := _feeds.get(self.topic):
            feed.watchers.discard(self)
            if not feed.watchers:
                _feeds.pop(self.topic).close()


class _Reading(NamedTuple):
    readers: Set[int | None]
    news: dict[tuple[str, Locale], tuple[str, Message]]
    """By a part's name and a locale: its stamp, and the message for a page that has another."""


class _Feed:
    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.watchers: set[Watcher] = set()
        self.due = asyncio.Event()
        self.task = asyncio.create_task(self._run())
        hub().listen(f"live.{topic}", self._heard)

    def close(self) -> None:
        hub().ignore(f"live.{self.topic}", self._heard)
        self.task.cancel()

    def _heard(self, message: Message) -> None:
        self.due.set()

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.due.wait(), _REREAD_SECONDS)
            await asyncio.sleep(_SETTLE_SECONDS)
            self.due.clear()
            started = time.monotonic()
            try:
                await self._tell(list(self.watchers))
            except DatabaseError as error:
                logger.warning("Could not read %s, and trying again: %s", self.topic, error)
                self.due.set()
                await asyncio.sleep(1)
            except Exception:
                logger.exception("Could not render %s", self.topic)
            # However large and busy a source is, it gets at most half of the time.
            await asyncio.sleep(time.monotonic() - started)

    async def _tell(self, watchers: list[Watcher]) -> None:
        loop = asyncio.get_running_loop()
        reading = await loop.run_in_executor(_threads, _read, self.topic, watchers)
        for watcher in watchers:
            for name, shown in watcher.stamps.items():
                # Somebody who may no longer see it fetches the page, and finds that out.
                stamp, message = (
                    reading.news[name, watcher.locale]
                    if watcher.player_id in reading.readers
                    else (NO_PART.stamp, _message(self.topic, name, NO_PART))
                )
                if stamp != shown:
                    watcher.stamps[name] = stamp
                    watcher.send(message)


def _read(topic: str, watchers: list[Watcher]) -> _Reading:
    kind, __, key = topic.partition(".")
    try:
        source = SOURCES[kind].find(key) if kind in SOURCES else None
        if source is None:
            return _Reading(set(), {})
        readers = source.readers({each.player_id for each in watchers})
        wanted = {(name, w.locale) for w in watchers if w.player_id in readers for name in w.stamps}
        news, messages = {}, {}
        for name, locale in wanted:
            with timezone.override(locale.zone), translation.override(locale.language):
                part = source.part(name)
            if (name, part.stamp) not in messages:
                messages[name, part.stamp] = _message(topic, name, part)
            news[name, locale] = part.stamp, messages[name, part.stamp]
        return _Reading(readers, news)
    finally:
        close_old_connections()


def _message(topic: str, name: str, part: Part) -> Message:
    """Sockets are not compressed, so a shared part is: once, for everybody."""
    if part.html is None:
        return {"type": "changed", "topic": topic, "part": name}
    body = {"topic": topic, "part": name, "stamp": part.stamp, "html": part.html}
    return {"type": "part", "frame": gzip.compress(orjson.dumps(body), 4)}
