"""Keeping what is stored of an arrangement in step with its pairing. The caller holds the lock."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from activity import services as activity
from activity.models import Notification
from activity.notices import KINDS
from tournaments.draws import State
from tournaments.models import Effort, Leg, Pairing, Proposal, ThreadMessage, Tournament
from tournaments.notices.arranging import TimeMissed
from tournaments.notices.base import about, deadline_key, owed_key, thread_key, time_key

WARN_BEFORE = timedelta(days=2)
NO_TIME = {"scheduled_at": None, "call_at": None, "held": "", "waits_for": None}


def revise(pairings: QuerySet[Pairing], **columns: Any) -> int:
    """Change something that calendars and open pages must hear of."""
    return pairings.update(**columns, revision=F("revision") + 1, revised_at=timezone.now())


def only(pairing: Pairing) -> QuerySet[Pairing]:
    return Pairing.objects.filter(pk=pairing.pk)


def set_deadline(pairings: QuerySet[Pairing], deadline: datetime) -> None:
    """With a warning two days before it, or halfway there if that is later."""
    warn_at = deadline - min(WARN_BEFORE, (deadline - timezone.now()) / 2)
    activity.retract(*map(deadline_key, pairings.values_list("pk", flat=True)))
    revise(pairings, deadline=deadline, warn_at=warn_at, overdue=False)


def note_effort(pairing_id: int, side: int, kind: str) -> bool:
    """Says whether it is their first of this kind."""
    made = {"pairing_id": pairing_id, "side": side, "kind": kind}
    return Effort.objects.get_or_create(**made, defaults={"at": timezone.now()})[1]


def note_who_came(leg: Leg) -> None:
    for side, turned_up in enumerate(leg.match.state.turned_up):
        if turned_up:
            note_effort(leg.pairing_id, side, Effort.Kind.TURNED_UP)


def after_match(leg: Leg, *, lapsed: bool) -> None:
    """A match has ended that may leave its pairing undecided. If it had a time, that is spent."""
    pairing = leg.pairing
    if not pairing.by_agreement or not (lapsed or pairing.best_of > 1):
        return
    note_who_came(leg)
    if pairing.scheduled_at and not pairing.call_at:
        drop_time(pairing, missed=lapsed and not (pairing.is_settled or pairing.is_reported))


def drop_time(pairing: Pairing, *, missed: bool = False) -> None:
    revise(only(pairing), **NO_TIME)
    activity.retract(time_key(pairing.pk))
    if missed and pairing.scheduled_at:
        activity.record(TimeMissed(**about(pairing), moment=pairing.scheduled_at.isoformat()))


def close(tournament: Tournament, pairing_ids: Collection[int]) -> None:
    """These are decided, so what their players were asked to do no longer applies."""
    if not pairing_ids:
        return
    close_pairings(pairing_ids)
    pairs = Pairing.objects.filter(pk__in=pairing_ids).values_list("first", "second")
    retract_lists(tournament, {pk for pair in pairs for pk in pair})


def close_pairings(pairing_ids: Collection[int]) -> None:
    """The first half of `close`, for a job that decides many in steps."""
    Proposal.objects.filter(pairing__in=pairing_ids).delete()
    _retract(pairing_ids)
    Pairing.objects.filter(pk__in=pairing_ids).update(call_at=None, warn_at=None, overdue=False)


def retract_lists(tournament: Tournament, entry_ids: Collection[int]) -> None:
    """Take the list of their opponents from the inbox of each of these who has none left."""
    done = tournament.members.filter(entry__in=entry_ids)
    for seat in ("first", "second"):
        own = Pairing.objects.filter(**{seat: OuterRef("entry")}, state=State.READY, ruling="")
        done = done.exclude(Exists(own))
    activity.retract(*(owed_key(tournament, pk) for pk in done.values_list("player", flat=True)))


def start_afresh(pairing_ids: Collection[int]) -> None:
    """These are to be arranged again, by a new deadline. What was tried before does not count."""
    for model in (Proposal, Effort):
        model.objects.filter(pairing__in=pairing_ids).delete()
    _retract(pairing_ids)
    unset = dict.fromkeys(["deadline", "warn_at", "paired_at", "opened_at"])
    revise(Pairing.objects.filter(pk__in=pairing_ids), **unset, **NO_TIME, overdue=False)


def forget(pairing_ids: Collection[int]) -> None:
    """Other people will sit in these, who must not read what was written."""
    start_afresh(pairing_ids)
    ThreadMessage.objects.filter(pairing__in=pairing_ids).delete()
    activity.retract(*map(thread_key, pairing_ids))


def retract_kind(key: str, kind: str) -> None:
    """Unless a line of another kind has taken its place."""
    if Notification.objects.filter(key=key, fact__kind=kind).exists():
        activity.retract(key)


def retract_kinds(tournament: Tournament, kinds: Iterable[str]) -> None:
    lines = Notification.objects.filter(fact__in=tournament.facts.filter(kind__in=list(kinds)))
    activity.retract(*set(lines.values_list("key", flat=True)))


def retract_all(tournament: Tournament) -> None:
    """The event is over, so it asks nothing more of anybody."""
    kinds = (kind for kind, each in KINDS.items() if getattr(each, "ends_with_event", False))
    retract_kinds(tournament, kinds)


def _retract(pairing_ids: Collection[int]) -> None:
    activity.retract(*map(time_key, pairing_ids), *map(deadline_key, pairing_ids))
