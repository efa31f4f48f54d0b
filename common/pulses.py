"""When background work last ran. Only reports of health read this, so the cache is enough."""

import time
from contextlib import suppress

from django.core.cache import cache
from redis import RedisError


def record(name: str) -> None:
    with suppress(RedisError):
        cache.set(f"pulse:{name}", time.time(), None)


def seconds_since(name: str) -> float | None:
    with suppress(RedisError):
        if (last := cache.get(f"pulse:{name}")) is not None:
            return float(time.time() - last)
    return None
