"""Recording what happened, and keeping each inbox to what still applies."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import presence
from accounts.languages import in_language_of
from accounts.models import Player, Preferences
from accounts.names import without_name
from activity import deliveries
from activity.categories import Channels
from activity.choices import channels_of
from activity.models import Fact, Mention, Notification, Receiver, player_fields
from activity.notices import Bulletin, Notice, Sentence
from common import live
from common.text import isolated

_BATCH = 500
# Somebody who has the site open gets this long to see a line there before their phone rings.
PUSH_AFTER = timedelta(seconds=10)

_languages = attrgetter("language", "browser_language")


def record(notice: Notice) -> None:
    """Store a notice, if it is for a log or has readers, and put it in their inboxes."""
    readers = {each for each in notice.recipients() if each.user_id and each != notice.actor}
    if readers or notice.logged:
        with transaction.atomic():
            _deliver(notice, _store([notice])[0], channels_of(readers, notice.category))


def post(bulletin: Bulletin, receivers: Iterable[Receiver]) -> None:
    """Store a bulletin for those of a club's receivers that take its type, if any does."""
    post_all([bulletin], receivers)


def post_all(bulletins: Iterable[Bulletin], receivers: Iterable[Receiver]) -> None:
    running = [each for each in receivers if not each.stopped]
    offered = [(b, [r for r in running if b.type() not in r.left_out]) for b in bulletins]
    if taken := [(bulletin, takers) for bulletin, takers in offered if takers]:
        with transaction.atomic():
            facts = _store([bulletin for bulletin, __ in taken])
            deliveries.queue_all(zip(facts, (takers for __, takers in taken), strict=True))


def _store(notices: Sequence[Notice]) -> list[Fact]:
    facts, mentions = [], []
    for notice in notices:
        values = {field.name: getattr(notice, field.name) for field in fields(notice)}
        columns = {name: values.pop(name) for name in ("subject", "actor", "text")}
        if columns["subject"] is None:
            del columns["subject"]
        named = [
            (role, player)
            for role, is_list in player_fields(notice.kind).items()
            for player in (values.pop(role) if is_list else [values.pop(role)])
        ]
        facts.append(fact := Fact(kind=notice.kind, logged=notice.logged, data=values, **columns))
        mentions += [(fact, role, player) for role, player in named]
    Fact.objects.bulk_create(facts, _BATCH)
    rows = (Mention(fact_id=f.pk, role=role, player_id=player.pk) for f, role, player in mentions)
    Mention.objects.bulk_create(rows, _BATCH)
    return facts


def _deliver(notice: Notice, fact: Fact, wanted: dict[Player, Channels]) -> None:
    if not wanted:
        return
    by_mail = Preferences.objects.filter(player__in=wanted, email_notifications=True)
    mailed = set(by_mail.values_list("player", flat=True)) if settings.EMAIL_ENABLED else set()
    if key := notice.key():
        Notification.objects.filter(player__in=wanted, key=key).delete()
    lines = [
        Notification(
            player=reader,
            fact=fact,
            key=key,
            hidden=not channels.inbox,
            mail_due=channels.mail and reader.pk in mailed,
        )
        for reader, channels in wanted.items()
        if any(channels)
    ]
    # Of two notices with one key at the same moment, either will do.
    Notification.objects.bulk_create(lines, _BATCH, ignore_conflicts=True)
    _push(fact, [reader for reader, channels in wanted.items() if channels.push])
    _show(notice, fact, [reader for reader, channels in wanted.items() if channels.inbox])


def _push(fact: Fact, readers: list[Player]) -> None:
    if devices := list(Receiver.objects.filter(player__in=readers)):
        here = presence.open_connections().filter(player__in={each.player_id for each in devices})
        online = set(here.values_list("player", flat=True))
        deliveries.queue(fact, [each for each in devices if each.player_id not in online])
        deliveries.queue(fact, [each for each in devices if each.player_id in online], PUSH_AFTER)


def _show(notice: Notice, fact: Fact, readers: list[Player]) -> None:
    """On their open pages, and to their programs."""
    message = {
        "type": "activity",
        "kind": notice.kind,
        "category": notice.category.value,
        "url": notice.url(),
        "created_at": fact.at.isoformat(),
    }
    news = []
    for __, group in groupby(sorted(readers, key=_languages), _languages):
        alike = list(group)
        with in_language_of(alike[0]):
            for reader in alike:
                text = isolated(notice.line_for(reader))
                news.append((f"live.player.{reader.pk}", message | {"text": text}))
                news.append(live.change(f"player.{reader.pk}"))
    if news:
        live.publish_all(news)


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
    unread = unread.filter(key__in=keys) if keys else unread.in_inbox()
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
    """Those that are in no log, and no longer in any inbox or delivery."""
    deliveries.forget_old()
    Fact.objects.filter(logged=False, notifications=None, deliveries=None).delete()
