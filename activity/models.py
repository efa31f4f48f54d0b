import uuid
from collections import defaultdict
from functools import cache, cached_property
from typing import Any, get_type_hints
from urllib.parse import urlsplit

from django.contrib.contenttypes.fields import GenericForeignKey, GenericRelation
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models import Prefetch, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from activity.categories import Channels
from activity.notices import KINDS, Bulletin, Notice
from common.outgoing import Fault
from common.text import isolated


def facts_about_it() -> GenericRelation:
    """For a model that notices have as their subject, so that they are deleted with it."""
    return GenericRelation("activity.Fact", "subject_id", "subject_type")


@cache
def player_fields(kind: str) -> dict[str, bool]:
    """Those of a kind's fields that are stored as mentions, and whether each is a list."""
    hints = get_type_hints(KINDS[kind]).items()
    return {name: hint != Player for name, hint in hints if hint in (Player, list[Player])}


def _for_wording(prefix: str = "") -> list[Any]:
    mentions = Prefetch(f"{prefix}mentions", Mention.objects.select_related("player"))
    return [f"{prefix}subject", mentions]


class FactQuerySet(models.QuerySet["Fact"]):
    def for_wording(self) -> "FactQuerySet":
        return self.select_related("actor").prefetch_related(*_for_wording())


class Fact(models.Model):
    """A stored `Notice`. The players in it are rows of `Mention`, so it holds nobody's name."""

    kind = models.CharField(max_length=60)
    subject_type = models.ForeignKey(ContentType, models.PROTECT, null=True, db_index=False)
    subject_id = models.CharField(max_length=20, blank=True)
    subject = GenericForeignKey("subject_type", "subject_id")
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    data = models.JSONField(default=dict)
    logged = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    objects = FactQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["subject_id", "subject_type"])]

    def __str__(self) -> str:
        return isolated(self.notice.describe())

    @cached_property
    def notice(self) -> Notice:
        kind, named = KINDS[self.kind], defaultdict(list)
        for mention in self.mentions.all():
            named[mention.role].append(mention.player)
        # A guest who never played can be deleted outright.
        gone = Player(name=_("Somebody"))
        players: dict[str, Any] = {
            role: named[role] if is_list else next(iter(named[role]), gone)
            for role, is_list in player_fields(self.kind).items()
        }
        return kind(subject=self.subject, actor=self.actor, text=self.text, **self.data, **players)


class Mention(models.Model):
    """A player in a fact. `role` is the name of the notice's field."""

    fact = models.ForeignKey(Fact, models.CASCADE, related_name="mentions")
    role = models.CharField(max_length=30)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.role}: {self.player}"


class NotificationQuerySet(models.QuerySet["Notification"]):
    def in_inbox(self) -> "NotificationQuerySet":
        return self.filter(hidden=False)

    def for_wording(self) -> "NotificationQuerySet":
        return self.select_related("fact__actor").prefetch_related(*_for_wording("fact__"))


class Notification(models.Model):
    """A fact in a player's inbox. A later one with the same `key` takes its place."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="notifications")
    key = models.CharField(max_length=80, blank=True, db_index=True)
    read = models.BooleanField(default=False)
    # Its reader wants it only by mail or push.
    hidden = models.BooleanField(default=False)
    mail_due = models.BooleanField(default=False)
    mail_tried_at = models.DateTimeField(null=True)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-fact_id"]
        indexes = [
            models.Index(fields=["player", "read"]),
            models.Index(fields=["fact"], condition=Q(mail_due=True), name="to_mail"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "key"], condition=~Q(key=""), name="one_notification_a_key"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        return isolated(self.fact.notice.line_for(self.player))

    @property
    def url(self) -> str:
        return self.fact.notice.url()


class Choice(models.Model):
    """How a player wants a category of notice, where that is not the usual way."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    category = models.CharField(max_length=20)
    inbox = models.BooleanField()
    mail = models.BooleanField()
    push = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "category"], name="one_choice")]

    def __str__(self) -> str:
        return f"{self.player}: {self.category}"

    @property
    def channels(self) -> Channels:
        return Channels(self.inbox, self.mail, self.push)


class Receiver(models.Model):
    """Somewhere that facts are sent over HTTP: a player's browser, or a webhook or chat group."""

    class Kind(models.TextChoices):
        DISCORD = "discord", "Discord"
        TELEGRAM = "telegram", "Telegram"
        SLACK = "slack", "Slack"
        MATRIX = "matrix", "Matrix"
        WEBHOOK = "webhook", gettext_lazy("Signed webhook")
        PUSH = "push", "Web Push"

    kind = models.CharField(max_length=10, choices=Kind)
    # A browser has a player. Any other has an owner, which is a club.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="devices")
    owner_type = models.ForeignKey(ContentType, models.PROTECT, null=True, db_index=False)
    owner_id = models.BigIntegerField(null=True, db_index=True)
    owner = GenericForeignKey("owner_type", "owner_id")

    url = models.TextField()
    # What signs a webhook, a chat bot's token, or a browser's `auth`.
    secret = models.TextField(blank=True)
    public_key = models.CharField(max_length=100, blank=True)
    room = models.CharField(max_length=255, blank=True)
    name = models.CharField(max_length=40, blank=True)
    # Types of bulletin. Those that a later release adds are posted.
    left_out = models.JSONField(default=list)
    # It has answered 410 Gone.
    stopped = models.BooleanField(default=False)
    # Until then a thread holds it, or it is down.
    not_before = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="push", player__isnull=False, owner_id=None)
                | (~Q(kind="push") & Q(player=None, owner_id__isnull=False)),
                name="receiver_of_player_or_owner",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.room or self.host})"

    @property
    def is_device(self) -> bool:
        return self.kind == self.Kind.PUSH

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def shown_url(self) -> str:
        """Whoever has the whole of a Discord or Slack address can post there."""
        is_secret = self.kind in (self.Kind.DISCORD, self.Kind.SLACK)
        return f"{urlsplit(self.url).scheme}://{self.host}/…" if is_secret else self.url

    @property
    def topic(self) -> str:
        return f"receiver.{self.pk}"


class Delivery(models.Model):
    """A fact on its way to a receiver, and how the last attempt went. A sent push is deleted."""

    # With a constraint, a receiver that went at the same moment would undo the move or the result
    # that it was to hear of. A delivery without one is never sent, and is forgotten in time.
    receiver = models.ForeignKey(
        Receiver, models.CASCADE, related_name="deliveries", db_constraint=False
    )
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="deliveries")
    uid = models.UUIDField(default=uuid.uuid4)
    # Null once it has been delivered or given up.
    due_at = models.DateTimeField(null=True)
    delivered = models.BooleanField(default=False)
    attempts = models.PositiveIntegerField(default=0)
    tried_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="to_deliver")
        ]

    def __str__(self) -> str:
        return self.message_id

    @property
    def message_id(self) -> str:
        """The same in every attempt."""
        return f"msg_{self.uid.hex}"

    @property
    def bulletin(self) -> Bulletin:
        assert isinstance(self.fact.notice, Bulletin)
        return self.fact.notice

    @property
    def state(self) -> str:
        return "delivered" if self.delivered else "waiting" if self.due_at else "failed"
