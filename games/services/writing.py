"""The one writer of a match: lock, apply, log, store, and after the commit, tell."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from common import live
from common.errors import NotFound
from games import presenting
from games.dice import dice_of
from games.engine import Action, Event, Phase, RuleError, State, apply
from games.engine.codec import encode
from games.models import Game, LogEntry, Match, Seat
from games.signals import match_changed
from games.terms import refusal_for

from .results import Verdict, verdict_of_play, write_result

_STATUSES = {
    Phase.WAITING: Match.Status.WAITING,
    Phase.FINISHED: Match.Status.FINISHED,
    Phase.CANCELLED: Match.Status.CANCELLED,
}


def lock(match_id: str) -> Match:
    """The match with its players, held against other writers until the transaction ends."""
    seats = list(
        Seat.objects.filter(match_id=match_id)
        .select_related("match", "player")
        .select_for_update(of=["match"])
    )
    if not seats:
        raise NotFound(_("There is no such match."))
    match = seats[0].match
    match.players = [seat.player for seat in seats]
    return match


def advance(
    match: Match, action: Action, now: datetime, verdict: Verdict | None = None
) -> presenting.Json:
    """Apply an action to a locked match, and return the snapshot that is published.

    If the action ends the match, its result is `verdict`, or else what the engine says.
    """
    before = match.state
    try:
        state, events = apply(before, action, dice_of(match), now.timestamp())
    except RuleError as error:
        raise refusal_for(error) from error
    match.sequence += 1
    match.updated_at = now
    changed = ["sequence", "updated_at", *set_state(match, state)]
    LogEntry.objects.create(
        match=match, sequence=match.sequence, at=now, action=encode(action), events=encode(events)
    )
    for event in events:
        if event.result:
            Game.objects.create(match=match, **encode(event.result))
    if before.phase is Phase.WAITING:
        match.started_at = now if state.is_playing else None
        changed += ["started_at", "player_seeds"]
    if state.is_over and match.commitment:
        match.server_seed = dice_of(match).server_seed.hex()
        match.tally_due = state.rolls_dealt > 0
        changed += ["server_seed", "tally_due"]
    match.save(update_fields=changed)
    if state.phase is Phase.FINISHED:
        write_result(match, verdict or verdict_of_play(match, now))
    return announce(match, events, before)


def set_state(match: Match, state: State) -> list[str]:
    """Put a state on a match with the columns that follow from it, and name the fields to save."""
    match.state = state
    match.stored_state = encode(state)
    match.status = _STATUSES.get(state.phase, Match.Status.PLAYING)
    seat = None if state.pause.paused else state.to_act
    match.to_act = None if seat is None else match.players[seat]
    # A bot's slowness is the site's fault, so it never loses on time.
    deadline = None if match.to_act and match.to_act.is_bot else state.deadline
    match.deadline = None if deadline is None else datetime.fromtimestamp(deadline, UTC)
    match.reminded = False
    return ["stored_state", "status", "to_act", "deadline", "reminded"]


def announce(
    match: Match, events: Sequence[Event] = (), before: State | None = None
) -> presenting.Json:
    """After the commit, tell the match's sockets, the pages that show it, and the apps above."""
    taken = presenting.snapshot(match, events)
    live.publish(match.topic, taken)
    state = match.state
    if before is None or _stage(before) != _stage(state):
        live.nudge(match.topic)
        for player in match.players:
            live.nudge(f"player.{player.pk}")
    elif before.to_act != state.to_act and match.to_act and not match.to_act.is_bot:
        live.nudge(f"player.{match.to_act.pk}", about=match.get_absolute_url())
    transaction.on_commit(partial(match_changed.send_robust, Match, match=match))
    return taken


def _stage(state: State) -> object:
    return state.ready, state.is_over
