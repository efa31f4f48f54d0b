"""A deleted account's name stays taken for a while, so that nobody can pass for its owner."""

from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import HeldName
from accounts.names import appearance

HELD_FOR = timedelta(days=90)


def hold_name(name: str) -> None:
    until = timezone.now() + HELD_FOR
    HeldName.objects.update_or_create(digest=_digest(name), defaults={"until": until})


def is_held(name: str) -> bool:
    return HeldName.objects.filter(digest=_digest(name), until__gt=timezone.now()).exists()


def forget_held_names() -> None:
    HeldName.objects.filter(until__lte=timezone.now()).delete()


def _digest(name: str) -> str:
    return salted_hmac("held name", appearance(name), algorithm="sha256").hexdigest()
