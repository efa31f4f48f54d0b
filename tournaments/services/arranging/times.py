"""Offering and agreeing a time, and what follows as it comes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from common.errors import Conflict, Forbidden, Invalid
from common.limits import Limit
from games.models import Match
from tournaments.draws import State
from tournaments.draws.calling import Hold
from tournaments.models import Effort, Pairing, Proposal, Tournament
from tournaments.models.play import PairingQuerySet
from tournaments.notices import arranging as notices
from tournaments.notices.base import about, deadline_key, owed_key, time_key

from .. import calling, legs
from ..access import refresh, require_status, require_unsettled
from ..arrangements import drop_time, note_effort, note_who_came, only, retract_kind, revise
from ..progress import changing

MOST_TIMES = 10
OFFERS = Limit("offers", 30, 3600)
DAY_BEFORE, JUST_BEFORE = timedelta(days=1), timedelta(minutes=15)
_FURTHEST = timedelta(days=366)
# After a pause or an outage, nobody can be expected to be still waiting for a match to open.
_OPENS_UNTIL = timedelta(hours=1)


@contextmanager
def own_pairing(player: Player, pairing: Pairing) -> Iterator[int]:
    """Lock an undecided pairing for one of its players. Gives their side."""
    with changing(pairing.tournament, only_results=True):
        refresh(pairing)
        side = pairing.side_of(player)
        if side is None:
            raise Forbidden(_("Only its players can do that for a match."))
        require_status(pairing.tournament, Tournament.Status.RUNNING)
        require_unsettled(pairing)
        yield side


def propose(player: Player, pairing: Pairing, *, times: Sequence[datetime]) -> None:
    """Offer the opponent up to ten times, in place of any offered before.

    An agreed time stands until the opponent agrees to another.
    """
    with own_pairing(player, pairing) as side:
        _require_arrangeable(pairing)
        if not times:
            raise Invalid(_("Choose at least one time."))
        for time in times:
            _require_playable(pairing, time)
        OFFERS.count(player.pk)
        pairing.proposals.filter(side=side).delete()
        Proposal.objects.bulk_create(
            Proposal(pairing=pairing, side=side, time=time) for time in set(times)
        )
        note_effort(pairing.pk, side, Effort.Kind.OFFERED)
        revise(only(pairing))
        _mark_dealt_with(player, pairing)
        first, opponent = min(times), pairing.players[1 - side]
        if opponent.is_bot:
            _schedule(pairing, opponent, first)
        else:
            notice = notices.TimesOffered(**about(pairing), actor=player, moment=first.isoformat())
            activity.record(notice)


def take_back_times(player: Player, pairing: Pairing) -> None:
    """Take back the times that one has offered. An agreed time stands."""
    with own_pairing(player, pairing) as side:
        if pairing.proposals.filter(side=side).delete()[0]:
            revise(only(pairing))
            retract_kind(time_key(pairing.pk), notices.TimesOffered.kind)


def agree(player: Player, pairing: Pairing, *, time: datetime) -> None:
    """Accept one of the opponent's times. It takes the place of any that was agreed before."""
    with own_pairing(player, pairing) as side:
        if not pairing.proposals.filter(side=1 - side, time=time).exists():
            if time == pairing.scheduled_at:
                return
            raise Conflict(_("Your opponent does not offer that time."), code="not_offered")
        _require_arrangeable(pairing)
        _require_playable(pairing, time)
        note_effort(pairing.pk, side, Effort.Kind.AGREED)
        _mark_dealt_with(player, pairing)
        _schedule(pairing, player, time)


def play_now(player: Player, pairing: Pairing) -> Match:
    """Open a match that its players arrange. If the opponent does not come, it lapses.

    In the 15 minutes before an agreed time, it opens the match that would open then.
    """
    with own_pairing(player, pairing) as side:
        if leg := legs.open_leg(pairing):
            return leg.match
        is_elsewhere = pairing.is_over_the_board or pairing.reported_winner is not None
        if pairing.tournament.paused or not pairing.by_agreement or is_elsewhere:
            raise Conflict(_("This match cannot be opened now."))
        if pairing.is_past_deadline and not (pairing.overdue or pairing.scheduled_at):
            raise Conflict(_("The deadline has passed."))
        note_effort(pairing.pk, side, Effort.Kind.TURNED_UP)
        time, now = pairing.scheduled_at, timezone.now()
        if time and pairing.call_at and time - JUST_BEFORE <= now <= time + _OPENS_UNTIL:
            return _open(pairing, max(time, now))
        return legs.new_leg(pairing, online=True).match


def calls_due(now: datetime) -> PairingQuerySet:
    """Those with a reminder to send, or a match to open."""
    return Pairing.objects.filter(
        call_at__lte=now,
        state=State.READY,
        tournament__status=Tournament.Status.RUNNING,
        tournament__paused=False,
    )


def call_players(tournament: Tournament) -> None:
    due = calls_due(timezone.now()).filter(tournament=tournament)
    still_waiting = [each.pk for each in due.exclude(held="") if _still_waits(each)]
    for pk in list(due.exclude(pk__in=still_waiting).values_list("pk", flat=True)):
        with changing(tournament, only_results=True):
            calling.lock(tournament.club_id)
            for pairing in calls_due(timezone.now()).filter(pk=pk).with_players():
                pairing.tournament = tournament
                _call(pairing)


def _still_waits(pairing: Pairing) -> bool:
    is_recent = pairing.scheduled_at and timezone.now() <= pairing.scheduled_at + _OPENS_UNTIL
    return bool(is_recent) and calling.awaited(pairing) == pairing.waits_for


def _call(pairing: Pairing) -> None:
    time, now, leg = pairing.scheduled_at, timezone.now(), legs.open_leg(pairing)
    assert time
    is_played = pairing.is_reported or (leg and legs.has_begun(leg))
    if now < time:
        only(pairing).update(call_at=_next_call(time))
        if not is_played:
            kind = notices.MatchSoon if now >= time - JUST_BEFORE else notices.MatchInADay
            activity.record(kind(**about(pairing), moment=time.isoformat()))
    elif is_played or pairing.is_over_the_board:
        only(pairing).update(call_at=None, **calling.NOT_HELD)
        activity.retract(time_key(pairing.pk))
    elif now > time + _OPENS_UNTIL:
        drop_time(pairing, missed=True)
    elif awaited := calling.awaited(pairing):
        only(pairing).update(held=Hold.PLAYERS, waits_for=awaited)
    else:
        _call_off_waiting_match(pairing)
        _open(pairing, now)


def _open(pairing: Pairing, grace_from: datetime) -> Match:
    revise(only(pairing), call_at=None, **calling.NOT_HELD)
    activity.retract(time_key(pairing.pk))
    return legs.new_leg(pairing, online=True, agreed_for=grace_from).match


def _next_call(time: datetime) -> datetime:
    now = timezone.now()
    return next((at for at in (time - DAY_BEFORE, time - JUST_BEFORE) if at > now), time)


def _schedule(pairing: Pairing, agreeing: Player, time: datetime) -> None:
    _call_off_waiting_match(pairing)
    pairing.proposals.all().delete()
    revise(only(pairing), scheduled_at=time, call_at=_next_call(time), **calling.NOT_HELD)
    activity.retract(time_key(pairing.pk), deadline_key(pairing.pk))
    activity.record(notices.TimeAgreed(**about(pairing), actor=agreeing, moment=time.isoformat()))


def _call_off_waiting_match(pairing: Pairing) -> None:
    if leg := legs.open_leg(pairing):
        note_who_came(leg)
        legs.strike(leg, None)


def _mark_dealt_with(player: Player, pairing: Pairing) -> None:
    keys = time_key(pairing.pk), deadline_key(pairing.pk), owed_key(pairing.tournament, player.pk)
    activity.mark_read(player, *keys)


def _require_arrangeable(pairing: Pairing) -> None:
    leg = legs.open_leg(pairing)
    if not pairing.by_agreement:
        raise Conflict(_("This match is played as soon as both players are free."))
    if leg and legs.has_begun(leg):
        raise Conflict(_("%(pairing)s has already begun.") % {"pairing": pairing})
    if guest := next((each for each in pairing.players if each.is_guest), None):
        raise Conflict(_("%(name)s has no account to answer with.") % {"name": guest})
    if pairing.is_past_deadline:
        raise Conflict(_("The deadline has passed. A director can extend it."))


def _require_playable(pairing: Pairing, time: datetime) -> None:
    now, deadline = timezone.now(), pairing.due_at
    if time <= now:
        raise Invalid(_("That time has passed."))
    if deadline and time > deadline:
        written = date_format(timezone.localtime(deadline), _("D j M, H:i T"))
        raise Invalid(_("That is after the deadline, which is %(time)s.") % {"time": written})
    if not deadline and time > now + _FURTHEST:
        raise Invalid(_("Choose a time within a year."))
