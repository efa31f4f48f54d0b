"""What happens by itself. Each function finds its work in the database, and may run twice."""

import logging
from collections.abc import Callable

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from activity import services as activity
from common.errors import Conflict
from common.steps import pause
from games.models import Match
from tournaments.clocks import correspondence_turn
from tournaments.models import Leg, Pairing, Tournament
from tournaments.notices.base import about
from tournaments.notices.pairings import Stalled

from . import arenas, blitzes, entries, legs, line_ups, progress, setup
from .arranging import deadlines, times
from .forfeits import give_head_start

logger = logging.getLogger(__name__)

_unfinished = Tournament.objects.filter(
    status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING]
)
_running = Tournament.objects.filter(status=Tournament.Status.RUNNING)


def pull_results() -> None:
    """Move on every event with a result to take in, a round to pair or a match to open."""
    if struck := list(legs.pending.filter(result__match__leg=None).values_list("pk", flat=True)):
        legs.pending.filter(pk__in=struck).delete()
    behind = set(legs.behind().values_list("pairing__tournament", flat=True))
    _each(Tournament.objects.filter(pk__in=behind), progress.advance)
    analysed = legs.analysed().values("pairing__tournament")
    _each(Tournament.objects.filter(pk__in=analysed), progress.advance)
    _each(
        Tournament.objects.filter(layout_due=True, status__in=progress.STARTED), progress.follow_up
    )
    _each(_running.filter(round_due=True), progress.follow_up)
    _each(_running.filter(pk__in=progress.unopened().values("tournament")), _open_all)


def run_schedule() -> None:
    """Start, repeat, penalise, remind and close, as the clock says."""
    if not _unfinished.exists():
        return
    now = timezone.now()
    coming = Tournament.objects.filter(status=Tournament.Status.OPEN)
    soon = Q(starts_at=None) | Q(starts_at__lte=now + entries.CHECK_IN_OPENS)
    _each(coming.filter(soon, check_in=True, check_in_announced=False), entries.announce_check_in)
    due = coming.filter(starts_at__lte=now)
    _each(due.filter(Q(auto_start=True) | Q(weekly=True)), _start_or_repeat)
    _each(blitzes.full(), blitzes.start_if_full)
    _each(_running.filter(late_penalty=True, paused=False), _penalise_lateness)
    _call_directors_to_stalled_matches()
    _each(Tournament.objects.filter(pk__in=arenas.out_of_time()), arenas.close)
    _each(_events_of(line_ups.overdue()), line_ups.stop_waiting)
    _each(_events_of(times.calls_due()), times.call_players)
    _each(_events_of(deadlines.warnings_due()), deadlines.warn)
    for sent, before in enumerate(deadlines.REMIND_BEFORE):
        near = _running.filter(deadline__range=(now, now + before), reminders_sent__lte=sent)
        _each(near, deadlines.remind)
    passed = Q(deadline__lte=now) | Q(pk__in=deadlines.own_deadline_passed().values("tournament"))
    _each(_running.filter(passed, paused=False), deadlines.enforce)


def _events_of(pairings: QuerySet[Pairing]) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=pairings.values("tournament"))


def _each(tournaments: QuerySet[Tournament], job: Callable[[Tournament], None]) -> None:
    for tournament in tournaments.all():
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
    if any(map(_points_owed, waiting)):
        with progress.changing(tournament):
            for leg in waiting.all():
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
    undue = Leg.objects.filter(
        receipt=None, match__status=Match.Status.WAITING, match__deadline=None
    )
    for leg in undue.filter(pairing__tournament__paused=False).select_related("match", "pairing"):
        state = leg.match.state
        if not all(state.turned_up) or state.pause.paused or state.ready_by is None:
            continue
        told = leg.pairing.tournament.facts.filter(
            kind=Stalled.kind, data__pairing=leg.pairing_id, at__gte=leg.match.created_at
        )
        if state.ready_by < timezone.now().timestamp() and not told.exists():
            activity.record(Stalled(**about(leg.pairing)))
