"""How a delivery becomes an HTTP call: one module for each kind of receiver."""

from collections.abc import Callable

from activity.models import Delivery, Receiver
from common.outgoing import Call

from . import chat_groups, push, webhook

TRANSPORTS: dict[str, Callable[[Delivery], Call]] = {
    Receiver.Kind.PUSH: push.call_for,
    Receiver.Kind.WEBHOOK: webhook.call_for,
    Receiver.Kind.DISCORD: chat_groups.discord,
    Receiver.Kind.SLACK: chat_groups.slack,
    Receiver.Kind.TELEGRAM: chat_groups.telegram,
    Receiver.Kind.MATRIX: chat_groups.matrix,
}
