"""Every process of a site must hold the same keys, or logins and dice would differ between them."""

import hmac

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from common.models import KeyFingerprint


def current() -> dict[str, str]:
    return {"BGSITE_SECRET_KEY": settings.SECRET_KEY, "BGSITE_DICE_KEY": settings.DICE_KEY}


def fingerprint(key: str) -> str:
    return hmac.digest(key.encode(), b"fingerprint", "sha256").hex()


def check() -> None:
    """Record this process's keys if they are the first, and otherwise insist that they match."""
    for name, key in current().items():
        mine = fingerprint(key)
        known, __ = KeyFingerprint.objects.get_or_create(name=name, defaults={"fingerprint": mine})
        if known.fingerprint != mine:
            raise ImproperlyConfigured(
                f"{name} is not the key that this database was made with. Give every process "
                "the original, or run `bgsite adopt_keys` if it is lost."
            )


def adopt() -> None:
    for name, key in current().items():
        KeyFingerprint.objects.update_or_create(
            name=name, defaults={"fingerprint": fingerprint(key)}
        )
