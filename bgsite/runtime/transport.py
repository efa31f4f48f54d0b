"""Kombu's memory transport, waiting for messages instead of polling for them."""

from queue import Empty
from threading import Condition, Event
from time import monotonic
from typing import Any

from kombu.transport import memory

_LONGEST_WAIT = 60

_arrival = Condition()
_stopping = Event()


def stop_waiting() -> None:
    """A worker looks for a request to stop only between its waits."""
    with _arrival:
        _stopping.set()
        _arrival.notify_all()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        with _arrival:
            super()._put(queue, message, **kwargs)
            _arrival.notify_all()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # A worker asks for two seconds, but has nothing to do between messages.
        give_up = monotonic() + _LONGEST_WAIT
        channels: Any = self.cycle
        with _arrival:
            while True:
                try:
                    channels.get(self._deliver, timeout=0)
                except Empty:
                    if _stopping.is_set() or not _arrival.wait(give_up - monotonic()):
                        raise TimeoutError from None
                else:
                    return
