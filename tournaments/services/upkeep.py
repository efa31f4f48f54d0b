"""What happens by itself. Each function finds its work in the database, and may run twice."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from activity import services as activity
from common.errors import Conflict
from common.prepared import prepared
from common.steps import pause
from games.models import Match
from tournaments.clocks import correspondence_turn
from tournaments.models import Leg, Tournament
from tournaments.notices.base import about
from tournaments.notices.pairings import Stalled

from . import arenas, blitzes, entries, legs, line_ups, progress, setup
from .arranging import deadlines, times
from .forfeits import give_head_start

logger = logging.getLogger(__name__)

Job = Callable[[Tournament], None]

_coming = Tournament.objects.filter(status=Tournament.Status.OPEN)
_running = Tournament.objects.filter(status=Tournament.Status.RUNNING)


def pull_results() -> None:
    """Move on every event with a result to take in, a round to pair or a match to open."""
    if struck := _results_of_no_leg():
        legs.pending.filter(pk__in=struck).delete()
    for find, job in _PROGRESS:
        _each(find(), job)


def run_schedule() -> None:
    """Start, repeat, penalise, remind and close, as the clock says."""
    if not _any_unfinished():
        return
    now = timezone.now()
    for find, job in _STARTS:
        _each(find(now), job)
    _call_directors_to_stalled_matches()
    _each(arenas.out_of_time(now), arenas.close)
    for find, job in _CALLS:
        _each(find(now), job)
    for sent, before in enumerate(deadlines.REMIND_BEFORE):
        _each(_near_their_deadline(now, now + before, sent), deadlines.remind)
    _each(_past_a_deadline(now), deadlines.enforce)


@prepared
def _results_of_no_leg() -> QuerySet[Any, int]:
    return legs.pending.filter(result__match__leg=None).values_list("pk", flat=True)


@prepared
def _any_unfinished() -> QuerySet[Tournament, str]:
    return (_coming | _running).order_by().values_list("pk", flat=True)[:1]


@prepared
def _opening_check_in(now: datetime) -> QuerySet[Tournament]:
    soon = Q(starts_at=None) | Q(starts_at__lte=now + entries.CHECK_IN_OPENS)
    return _coming.filter(soon, check_in=True, check_in_announced=False)


@prepared
def _starting(now: datetime) -> QuerySet[Tournament]:
    return _coming.filter(Q(auto_start=True) | Q(weekly=True), starts_at__lte=now)


@prepared
def _near_their_deadline(now: datetime, until: datetime, sent: int) -> QuerySet[Tournament]:
    return _running.filter(deadline__gte=now, deadline__lte=until, reminders_sent__lte=sent)


@prepared
def _past_a_deadline(now: datetime) -> QuerySet[Tournament]:
    own = deadlines.own_deadline_passed(now).values("tournament")
    return _running.filter(Q(deadline__lte=now) | Q(pk__in=own), paused=False)


def _events_of(rows: QuerySet[Any], event: str = "tournament") -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=rows.values(event))


def _each(tournaments: list[Tournament], job: Job) -> None:
    for tournament in tournaments:
        try:
            job(tournament)
        except Exception:  # One event's trouble must not hold up the others.
            logger.exception("Could not move tournament %s on", tournament.pk)


def _open_all(tournament: Tournament) -> None:
    while progress.open_some(tournament):
        pause()


def _start_or_repeat(tournament: Tournament) -> None:
    with progress.changing(tournament):
        if tournament.is_open and tournament.auto_start:
            try:
                setup.make_draw(tournament, None)
            except Conflict as refusal:
                activity.record(setup.call_off(tournament, None, refusal.detail))
        setup.repeat(tournament)


def _penalise_lateness(tournament: Tournament) -> None:
    waiting = Leg.objects.filter(pairing__tournament=tournament, match__status=Match.Status.WAITING)
    waiting = waiting.select_related("match", "pairing__tournament")
    if owed := list(filter(_points_owed, waiting)):
        entry_ids = {entry.pk for leg in owed for entry in leg.pairing.sides}
        with progress.changing(tournament, around=entry_ids):
            for leg in waiting.filter(pk__in=[leg.pk for leg in owed]):
                if points := _points_owed(leg):
                    late = leg.pairing.sides[leg.match.state.turned_up.index(False)]
                    for notice in give_head_start(leg.pairing, late, points, None, _("Late.")):
                        activity.record(notice)


def _points_owed(leg: Leg) -> int:
    """Counted back from the no-show time, which pauses and outages have already moved."""
    state, pairing = leg.match.state, leg.pairing
    if (
        sum(state.turned_up) != 1
        or state.ready_by is None
        or state.pause.paused
        or not state.rules.compulsory
        or correspondence_turn(pairing.clock)
    ):
        return 0
    steps_left = (state.ready_by - timezone.now().timestamp()) / legs.LATE_STEP.total_seconds()
    due = min(int(pairing.length // 2 + 1 - steps_left), pairing.length // 2)
    return max(0, due - state.score[state.turned_up.index(True)])


def _call_directors_to_stalled_matches() -> None:
    """Two players who each turned up, but never together, forfeit nothing and so hold things up."""
    for leg in _waiting_without_a_deadline():
        state = leg.match.state
        if not all(state.turned_up) or state.pause.paused or state.ready_by is None:
            continue
        told = leg.pairing.tournament.facts.filter(
            kind=Stalled.kind, data__pairing=leg.pairing_id, at__gte=leg.match.created_at
        )
        if state.ready_by < timezone.now().timestamp() and not told.exists():
            activity.record(Stalled(**about(leg.pairing)))


@prepared
def _waiting_without_a_deadline() -> QuerySet[Leg]:
    undue = Leg.objects.filter(
        receipt=None, match__status=Match.Status.WAITING, match__deadline=None
    )
    return undue.filter(pairing__tournament__paused=False).select_related("match", "pairing")


# How to find the events that need each job, in the order in which the jobs are done.
_PROGRESS: list[tuple[Callable[[], list[Tournament]], Job]] = [
    (prepared(lambda: _events_of(legs.behind(), "pairing__tournament")), progress.advance),
    (prepared(lambda: _events_of(legs.analysed(), "pairing__tournament")), progress.advance),
    (
        prepared(lambda: Tournament.objects.filter(layout_due=True, status__in=progress.STARTED)),
        progress.follow_up,
    ),
    (prepared(lambda: _running.filter(round_due=True)), progress.follow_up),
    (prepared(lambda: _events_of(progress.unopened()).filter(layout_due=False)), _open_all),
]
_STARTS: list[tuple[Callable[[datetime], list[Tournament]], Job]] = [
    (_opening_check_in, entries.announce_check_in),
    (_starting, _start_or_repeat),
    (prepared(blitzes.full), blitzes.start_if_full),
    (prepared(lambda now: _running.filter(late_penalty=True, paused=False)), _penalise_lateness),
]
_CALLS: list[tuple[Callable[[datetime], list[Tournament]], Job]] = [
    (prepared(lambda now: _events_of(line_ups.overdue(now))), line_ups.stop_waiting),
    (prepared(lambda now: _events_of(times.calls_due(now))), times.call_players),
    (prepared(lambda now: _events_of(deadlines.warnings_due(now))), deadlines.warn),
]
