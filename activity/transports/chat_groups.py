"""A bulletin as a line in a chat group. No name in it can format text or call a whole group."""

import re
from html import escape
from urllib.parse import quote

import orjson
from django.utils.text import Truncator

from activity.models import Delivery
from common.links import mail_url
from common.outgoing import Call

TELEGRAM_URL = "https://api.telegram.org"
# Discord takes 2,000 characters, which is the least of the four.
_LONGEST_TEXT = 1700


def discord(delivery: Delivery) -> Call:
    text = re.sub(r"[\\*_~`|>#\[\]<]", r"\\\g<0>", str(delivery.fact))
    body = {"content": _with_link(text, delivery), "allowed_mentions": {"parse": []}}
    return Call(delivery.receiver.url, orjson.dumps(body))


def slack(delivery: Delivery) -> Call:
    text = escape(_with_link(str(delivery.fact), delivery), quote=False)
    return Call(delivery.receiver.url, orjson.dumps({"text": text, "mrkdwn": False}))


def telegram(delivery: Delivery) -> Call:
    receiver = delivery.receiver
    body = {"chat_id": receiver.room, "text": _with_link(str(delivery.fact), delivery)}
    url = f"{receiver.url.rstrip('/')}/bot{quote(receiver.secret, safe=':')}/sendMessage"
    return Call(url, orjson.dumps(body))


def matrix(delivery: Delivery) -> Call:
    """The homeserver knows a repeat by its id, and posts it once."""
    receiver, text = delivery.receiver, _with_link(str(delivery.fact), delivery)
    room = f"{receiver.url.rstrip('/')}/_matrix/client/v3/rooms/{quote(receiver.room, safe='')}"
    return Call(
        f"{room}/send/m.room.message/{delivery.message_id}",
        orjson.dumps({"msgtype": "m.notice", "body": text, "m.mentions": {}}),
        {"Authorization": f"Bearer {receiver.secret}"},
        "PUT",
    )


def _with_link(text: str, delivery: Delivery) -> str:
    return f"{Truncator(text).chars(_LONGEST_TEXT)}\n{mail_url(delivery.bulletin.url())}"
