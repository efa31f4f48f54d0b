"""Kombu's memory transport, waiting for messages instead of polling for them."""

from queue import Empty
from threading import Condition
from time import monotonic
from typing import Any

from kombu.transport import memory

_arrival = Condition()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        with _arrival:
            super()._put(queue, message, **kwargs)
            _arrival.notify_all()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # The worker looks for a request to stop between calls, so none may last long.
        give_up = monotonic() + min(timeout or 0.5, 0.5)
        channels: Any = self.cycle
        with _arrival:
            while True:
                try:
                    channels.get(self._deliver, timeout=0)
                except Empty:
                    if not _arrival.wait(give_up - monotonic()):
                        raise TimeoutError from None
                else:
                    return
