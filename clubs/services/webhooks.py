"""The chat groups and webhooks to which a club's directors have its bulletins posted."""

import re
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import deliveries
from activity import services as activity
from activity.models import Delivery, Receiver
from activity.notices import bulletin_choices
from activity.transports.chat_groups import TELEGRAM_URL
from activity.transports.webhook import new_secret
from clubs.models import Club
from clubs.notices import TestBulletin
from common.errors import Conflict, Invalid, NotFound
from common.limits import Limit
from common.outgoing import check_url

from .access import require_director

Kind = Receiver.Kind
KINDS = [(kind.value, kind.label) for kind in Kind if kind != Kind.PUSH]
MOST_WEBHOOKS = 10
CALLS = Limit("webhook-calls", 60, 3600)


@transaction.atomic
def add_webhook(
    director: Player,
    club: Club,
    *,
    kind: str = Kind.WEBHOOK,
    url: str = "",
    token: str = "",
    room: str = "",
    types: Collection[str] | None = None,
) -> Receiver:
    """Telegram and Matrix need a bot's `token` and a `room`. With no `types`, it takes all."""
    require_director(club, director)
    url = url or (TELEGRAM_URL if kind == Kind.TELEGRAM else "")
    check_url(url)
    if kind in (Kind.TELEGRAM, Kind.MATRIX):
        _check_bot(kind, token, room)
    else:
        token, room = new_secret() if kind == Kind.WEBHOOK else "", ""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if club.webhooks.count() >= MOST_WEBHOOKS:
        most = _("A club can post to %(count)s places at most. Remove one first.")
        raise Conflict(most % {"count": MOST_WEBHOOKS})
    CALLS.count(director.pk)
    left_out = [name for name, __ in bulletin_choices() if types is not None and name not in types]
    return Receiver.objects.create(
        owner=club, kind=kind, url=url, secret=token, room=room, left_out=left_out
    )


def _check_bot(kind: str, token: str, room: str) -> None:
    if kind == Kind.TELEGRAM and not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        raise Invalid(_("A Telegram bot’s token looks like 123456:ABC-def. BotFather gives it."))
    if kind == Kind.TELEGRAM and not re.fullmatch(r"-?[0-9]+|@\w+", room, re.ASCII):
        raise Invalid(_("A Telegram group’s ID is a number, like -1001234567890, or an @name."))
    if kind == Kind.MATRIX and not re.fullmatch(r"[!-~]+", token):
        raise Invalid(_("Give the access token of a Matrix account that has joined the room."))
    if kind == Kind.MATRIX and not re.fullmatch(r"![!-~]+", room):
        raise Invalid(_("A Matrix room’s ID starts with an exclamation mark. See its settings."))


def find_webhook(director: Player, club: Club, pk: int) -> Receiver:
    require_director(club, director)
    webhook: Receiver | None = club.webhooks.filter(pk=pk).first()
    if webhook is None:
        raise NotFound(_("The club has no such chat group or webhook."))
    return webhook


def remove_webhook(director: Player, club: Club, pk: int) -> None:
    find_webhook(director, club, pk).delete()


@transaction.atomic
def send_test(director: Player, club: Club, pk: int) -> None:
    activity.post(TestBulletin(subject=club), [_wake(director, club, pk)])


@transaction.atomic
def retry(director: Player, club: Club, pk: int) -> None:
    """Send now what waits, and once more what was given up."""
    webhook = _wake(director, club, pk)
    webhook.deliveries.filter(delivered=False).update(due_at=timezone.now())
    deliveries.prompt()


def _wake(director: Player, club: Club, pk: int) -> Receiver:
    webhook = find_webhook(director, club, pk)
    CALLS.count(director.pk)
    deliveries.wake(webhook)
    return webhook


def delivery_log(webhooks: Collection[Receiver]) -> QuerySet[Delivery]:
    """The latest first."""
    rows = Delivery.objects.filter(receiver__in=webhooks).order_by("-id")
    wording = ["fact__subject", "fact__mentions__player"]
    return rows.select_related("receiver", "fact__actor").prefetch_related(*wording)
