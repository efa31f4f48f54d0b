"""A bulletin for a program, by the Standard Webhooks specification."""

import secrets
from base64 import b64encode
from datetime import UTC, datetime

import orjson
from standardwebhooks import Webhook

from activity.models import Delivery
from common.links import mail_url
from common.outgoing import Call


def new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


def call_for(delivery: Delivery) -> Call:
    bulletin, now = delivery.bulletin, datetime.now(UTC)
    data = bulletin.payload() | {"text": bulletin.describe(), "url": mail_url(bulletin.url())}
    message = {"type": bulletin.type(), "timestamp": delivery.fact.at, "data": data}
    body = orjson.dumps(message, option=orjson.OPT_UTC_Z)
    signature = Webhook(delivery.receiver.secret).sign(delivery.message_id, now, body.decode())
    headers = {
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signature,
    }
    return Call(delivery.receiver.url, body, headers)
