"""Live updates. They only save a reload: all that they tell of is also in the database."""

from functools import cache, partial

from django.conf import settings
from django.db import transaction

from .hubs import RESYNC, Hub, Listener, Message, News, RedisHub

__all__ = [
    "RESYNC",
    "Hub",
    "Listener",
    "Message",
    "change",
    "hub",
    "publish",
    "publish_all",
    "publish_change",
]


@cache
def hub() -> Hub:
    return RedisHub(settings.REDIS_URL) if settings.REDIS_URL else Hub()


def publish(topic: str, message: Message) -> None:
    """Send a message to a topic's listeners, in every web process, once the transaction commits."""
    publish_all([(topic, message)])


def publish_all(news: News) -> None:
    """As `publish`, for the cost of one."""
    transaction.on_commit(partial(hub().publish, news))


def publish_change(topic: str) -> None:
    """Have pages render their `data-live` parts for this topic again."""
    publish(*change(topic))


def change(topic: str, about: str = "") -> tuple[str, Message]:
    """What `publish_change` sends. It carries no data, so anybody may listen.

    A page that follows the topic `about` ignores it, because it hears of the same thing directly.
    """
    return f"live.{topic}", {"type": "changed", "topic": topic, "about": about}
