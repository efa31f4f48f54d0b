"""Keeping in this process what is costly to work out, for as long as it stays true."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class LatestValues(Generic[T]):
    """The latest version of the value of each recent key, up to a total size."""

    def __init__(self, most: int, size_of: Callable[[T], int]) -> None:
        self._kept: LRUCache[Hashable, tuple[object, T]]
        self._kept = LRUCache(most, lambda kept: size_of(kept[1]))
        self._keeping = Lock()
        self._making = [Lock() for __ in range(32)]

    @property
    def size(self) -> int:
        return int(self._kept.currsize)

    def get(self, key: Hashable, version: object, make: Callable[[], T]) -> T:
        """Of many who ask at once, one makes the value and the others wait for it."""
        with self._making[hash(key) % len(self._making)]:
            with self._keeping:
                kept = self._kept.get(key)
            if kept is None or kept[0] != version:
                kept = version, make()
                with self._keeping, suppress(ValueError):  # It is too large to keep.
                    self._kept[key] = kept
            return kept[1]
