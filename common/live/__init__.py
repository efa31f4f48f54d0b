"""Live updates. They only save a reload: all that they tell of is also in the database."""

from functools import cache, partial

from django.conf import settings
from django.db import transaction

from .hubs import RESYNC, Hub, Listener, Message, RedisHub

__all__ = ["RESYNC", "Hub", "Listener", "Message", "hub", "publish", "publish_change"]


@cache
def hub() -> Hub:
    return RedisHub(settings.REDIS_URL) if settings.REDIS_URL else Hub()


def publish(topic: str, message: Message) -> None:
    """Send a message to a topic's listeners, in every web process, once the transaction commits."""
    transaction.on_commit(partial(hub().publish, topic, message))


def publish_change(topic: str, about: str = "") -> None:
    """Have pages render their `data-live` parts for this topic again.

    The message carries no data, so anybody may listen. A page that follows the topic `about`
    ignores it, because it hears of the same thing more directly.
    """
    publish(f"live.{topic}", {"type": "changed", "topic": topic, "about": about})
