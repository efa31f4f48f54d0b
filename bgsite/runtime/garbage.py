"""When a server collects all of its garbage, which stops every thread meanwhile.

Python would do so as a large job makes its objects, when the pause is longest and frees nothing.
A job's objects are freed as it ends, so only memory that stays taken is a sign of garbage.
"""

import gc
import sys
import time
from collections import deque
from threading import Thread

_LOOK_EVERY_SECONDS = 5
_LOOKS = 12
_LASTING_GROWTH = 1.15
_ANY_GROWTH = 16
_NEVER = 2**30


class Collector:
    def __init__(self) -> None:
        young, middle, __ = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        self.least = sys.getallocatedblocks()
        """Since the last collection."""
        self.recent: deque[int] = deque([self.least], _LOOKS)
        self.looks_overdue = 0

    def look(self) -> None:
        self.recent.append(now := sys.getallocatedblocks())
        self.least = min(self.least, now)
        floor = min(self.recent)
        self.looks_overdue = self.looks_overdue + 1 if floor > self.least * _LASTING_GROWTH else 0
        # A job's objects would lengthen the pause, so it is given some time to end.
        patience = _LOOKS if now > floor * _LASTING_GROWTH else 0
        if self.looks_overdue > patience or now > self.least * _ANY_GROWTH:
            gc.collect()
            self.looks_overdue = 0
            self.least = sys.getallocatedblocks()
            self.recent.append(self.least)


def collect_when_memory_stays_taken() -> None:
    def keep_looking() -> None:
        time.sleep(_LOOK_EVERY_SECONDS)  # The rest of the process starts.
        collector = Collector()
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)
            collector.look()

    Thread(target=keep_looking, name="garbage", daemon=True).start()
