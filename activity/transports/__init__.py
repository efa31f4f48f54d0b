"""How a delivery becomes an HTTP call, for each kind of receiver."""

from django.utils.module_loading import import_string

from activity.models import Delivery, Receiver
from common.outgoing import Call

# By name, so that a site which pushes nothing never loads the cryptography.
_TRANSPORTS: dict[str, str] = {
    Receiver.Kind.PUSH: "push.call_for",
    Receiver.Kind.WEBHOOK: "webhook.call_for",
    Receiver.Kind.DISCORD: "chat_groups.discord",
    Receiver.Kind.SLACK: "chat_groups.slack",
    Receiver.Kind.TELEGRAM: "chat_groups.telegram",
    Receiver.Kind.MATRIX: "chat_groups.matrix",
}


def call_for(delivery: Delivery) -> Call:
    call: Call = import_string(f"{__name__}.{_TRANSPORTS[delivery.receiver.kind]}")(delivery)
    return call
