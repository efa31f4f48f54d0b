"""The browsers to which a player's notices are pushed."""

from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player, User
from activity.models import Receiver
from common.errors import Invalid
from common.limits import Limit
from common.outgoing import check_url

MOST_DEVICES = 10
SUBSCRIPTIONS = Limit("push-subscriptions", 30, 3600)
# Where a session keeps the id of its browser's subscription.
SESSION_KEY = "push_device"


def public_key() -> str:
    from activity.transports import push

    return push.public_key()


@transaction.atomic
def subscribe(player: Player, endpoint: str, p256dh: str, auth: str, name: str = "") -> Receiver:
    """A browser belongs to whoever subscribed with it last. The oldest of too many is dropped."""
    from activity.transports import push

    check_url(endpoint)
    if ":" in (urlsplit(endpoint).hostname or ""):
        raise Invalid(_("A push service is not named by an IPv6 address."))
    if not push.are_keys(p256dh, auth):
        raise Invalid(_("Those are not the keys of a push subscription."))
    SUBSCRIPTIONS.count(player.pk)
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    same = Receiver.objects.filter(kind=Receiver.Kind.PUSH, url=endpoint, secret=auth)
    same.exclude(player=player).delete()
    device, __ = player.devices.update_or_create(
        kind=Receiver.Kind.PUSH,
        url=endpoint,
        defaults={"public_key": p256dh, "secret": auth, "name": name},
    )
    for old in player.devices.order_by("-id")[MOST_DEVICES:]:
        old.delete()
    return device


def unsubscribe(player: Player, pk: int) -> None:
    player.devices.filter(pk=pk).delete()


def forget_this_device(request: HttpRequest, **kwargs: Any) -> None:
    """On signing out, so that the next person at a shared computer reads nobody's messages."""
    if pk := request.session.get(SESSION_KEY):
        Receiver.objects.filter(kind=Receiver.Kind.PUSH, pk=pk).delete()


def forget_every_device(user: User, **kwargs: Any) -> None:
    """After a new password: whoever knew the old one may have subscribed."""
    user.player.devices.all().delete()
