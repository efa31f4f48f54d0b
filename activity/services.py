"""Recording what happened, and keeping each inbox to what still applies."""

from dataclasses import fields

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import translation

from accounts.models import Player, Preferences
from accounts.names import without_name
from activity.models import Fact, Mention, Notification, player_fields
from activity.notices import Notice, Sentence
from common import live

_BATCH = 500


def record(notice: Notice) -> None:
    """Store a notice, if it is for a log or has readers, and put it in their inboxes."""
    readers = {each for each in notice.readers() if each.user_id and each != notice.actor}
    if readers or notice.logged:
        with transaction.atomic():
            _deliver(notice, _store(notice), readers)


def _store(notice: Notice) -> Fact:
    values = {field.name: getattr(notice, field.name) for field in fields(notice)}
    columns = {name: values.pop(name) for name in ("subject", "actor", "text")}
    mentions = [
        Mention(role=role, player=player)
        for role, is_list in player_fields(notice.kind).items()
        for player in (values.pop(role) if is_list else [values.pop(role)])
    ]
    if columns["subject"] is None:
        del columns["subject"]
    fact = Fact.objects.create(kind=notice.kind, logged=notice.logged, data=values, **columns)
    for mention in mentions:
        mention.fact = fact
    Mention.objects.bulk_create(mentions, _BATCH)
    return fact


def _deliver(notice: Notice, fact: Fact, readers: set[Player]) -> None:
    if not readers:
        return
    key, url = notice.key(), notice.url()
    by_mail = Preferences.objects.filter(player__in=readers, email_notifications=True)
    mailed = set(by_mail.values_list("player", flat=True)) if settings.EMAIL_ENABLED else set()
    if key:
        Notification.objects.filter(player__in=readers, key=key).delete()
    lines = [Notification(player=r, fact=fact, key=key, mail_due=r.pk in mailed) for r in readers]
    # Of two notices with one key at the same moment, either will do.
    Notification.objects.bulk_create(lines, _BATCH, ignore_conflicts=True)
    with translation.override(settings.LANGUAGE_CODE):
        for reader in readers:
            message = {"type": "notification", "text": notice.line_for(reader), "url": url}
            live.publish(f"live.player.{reader.pk}", message)
            live.publish_change(f"player.{reader.pk}")


def retract(*keys: str) -> None:
    """Take lines that no longer apply out of every inbox."""
    lines = Notification.objects.filter(key__in=keys)
    if players := set(lines.values_list("player", flat=True)):
        lines.delete()
    for player_id in players:
        live.publish_change(f"player.{player_id}")


def mark_read(player: Player, *keys: str) -> None:
    """The lines with these keys, because the player has dealt with them; with no key, all."""
    unread = player.notifications.filter(read=False)
    unread = unread.filter(key__in=keys) if keys else unread
    if unread.exists() and unread.update(read=True, mail_due=False):
        live.publish_change(f"player.{player.pk}")


def erase_name(facts: QuerySet[Fact], name: str, new_name: str, *, any_case: bool = True) -> None:
    """Take a name out of what people typed, and out of the lines that were stored as sentences."""
    for fact in facts.exclude(~Q(kind=Sentence.kind), text=""):
        before = fact.text, fact.data
        fact.text = without_name(fact.text, name, new_name, any_case=any_case)
        if fact.kind == Sentence.kind:
            line = without_name(fact.data["line"], name, new_name, any_case=any_case)
            fact.data = fact.data | {"line": line}
        if (fact.text, fact.data) != before:
            fact.save(update_fields=["text", "data"])


def forget_obsolete_facts() -> None:
    """Those that are in no log, and no longer in any inbox."""
    Fact.objects.filter(logged=False, notifications=None).delete()
