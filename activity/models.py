from collections import defaultdict
from functools import cache, cached_property
from typing import Any, get_type_hints

from django.contrib.contenttypes.fields import GenericForeignKey, GenericRelation
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models import Prefetch, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity.notices import KINDS, Notice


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
        return self.notice.describe()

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
    def for_wording(self) -> "NotificationQuerySet":
        return self.select_related("fact__actor").prefetch_related(*_for_wording("fact__"))


class Notification(models.Model):
    """A fact in a player's inbox. A later one with the same `key` takes its place."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    fact = models.ForeignKey(Fact, models.CASCADE, related_name="notifications")
    key = models.CharField(max_length=80, blank=True, db_index=True)
    read = models.BooleanField(default=False)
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
        return self.fact.notice.line_for(self.player)

    @property
    def url(self) -> str:
        return self.fact.notice.url()
