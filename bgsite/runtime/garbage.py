"""When a server collects all of its garbage, which stops every thread meanwhile.

Python would do so as a large job makes its objects, when the pause is longest and frees nothing.
A job's objects are freed as it ends, so only memory that stays taken is a sign of garbage.
What open sockets and laid-out events take is none either, and they are what makes the pause long.
"""

import gc
import sys
import time
from collections import deque
from collections.abc import Callable
from threading import Thread

_LOOK_EVERY_SECONDS = 5
_LOOKS = 12
_LASTING_GROWTH = 1.25
_A_JOBS_GROWTH = 1.15
_ANY_GROWTH = 16
_NEVER = 2**30


class Collector:
    def __init__(self, in_use: Callable[[], int] = lambda: 0) -> None:
        self.in_use = in_use
        """How many of the interpreter's blocks are known to be no garbage."""
        young, middle, __ = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        self.least = self._blocks()
        """Since the last collection."""
        self.recent: deque[int] = deque([self.least], _LOOKS)
        self.looks_overdue = 0

    def look(self) -> None:
        self.recent.append(now := self._blocks())
        self.least = min(self.least, now)
        floor = min(self.recent)
        self.looks_overdue = self.looks_overdue + 1 if floor > self.least * _LASTING_GROWTH else 0
        # A job's objects would lengthen the pause, so it is given some time to end.
        patience = _LOOKS if now > floor * _A_JOBS_GROWTH else 0
        if self.looks_overdue > patience or now > self.least * _ANY_GROWTH:
            gc.collect()
            self.looks_overdue = 0
            self.least = self._blocks()
            self.recent.append(self.least)

    def _blocks(self) -> int:
        return sys.getallocatedblocks() - self.in_use()


def collect_when_memory_stays_taken(in_use: Callable[[], int]) -> None:
    def keep_looking() -> None:
        time.sleep(_LOOK_EVERY_SECONDS)  # The rest of the process starts.
        collector = Collector(in_use)
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)
            collector.look()

    Thread(target=keep_looking, name="garbage", daemon=True).start()
