"""A notice for a browser, by Web Push: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292."""

from email.utils import parseaddr
from hashlib import sha256
from time import time
from urllib.parse import urlsplit

import http_ece
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.text import Truncator
from py_vapid import Vapid02

from accounts.services import branding
from activity.models import Delivery
from common.outgoing import Call
from common.text import isolated

_KEPT_SECONDS = 24 * 3600
_SIGNED_SECONDS = 12 * 3600
# A push service need take only 4,096 bytes.
_LONGEST_TEXT = 400
_AUTH_BYTES = 16


def public_key() -> str:
    """What a browser subscribes with."""
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
        return len(urlsafe_base64_decode(auth)) == _AUTH_BYTES
    except ValueError:
        return False


def call_for(delivery: Delivery) -> Call:
    device, notice, brand = delivery.receiver, delivery.fact.notice, branding()
    assert device.player
    message = {
        "id": delivery.message_id,
        "kind": notice.kind,
        "title": brand.name,
        "text": Truncator(isolated(notice.line_for(device.player))).chars(_LONGEST_TEXT),
        "url": notice.url(),
        "icon": brand.icons["192"],
    }
    body = http_ece.encrypt(
        orjson.dumps(message),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(device.public_key),
        auth_secret=urlsafe_base64_decode(device.secret),
    )
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(_KEPT_SECONDS),
        "Urgency": "high",
        # While a phone is off, the push service keeps only the latest message of a topic.
        "Topic": sha256((notice.key() or delivery.message_id).encode()).hexdigest()[:32],
    }
    return Call(device.url, body, headers | _authorization(device.url))


def _authorization(endpoint: str) -> dict[str, str]:
    parts = urlsplit(endpoint)
    mailbox = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    claims = {
        "aud": f"{parts.scheme}://{parts.netloc}",
        "sub": settings.SITE_URL if settings.SITE_URL.startswith("https") else mailbox,
        "exp": int(time()) + _SIGNED_SECONDS,
    }
    # Its own check of `sub` refuses a site's address that has a port.
    return dict(Vapid02(_private_key(), {"no-strict": True}).sign(claims))


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so that every process has it, and so does every backup."""
    digest = salted_hmac("web-push", "vapid", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())
