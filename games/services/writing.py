"""The one writer of a match: apply, log, store, and after the commit, tell."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import compress
from operator import attrgetter, ne

from django.db import transaction

from common import live
from common.rows import Driver, Table
from games import presenting
from games.dice import dice_of
from games.engine import Action, Event, Kind, Phase, RuleError, State, apply
from games.engine.codec import encode, encode_changes
from games.models import Game, LogEntry, Match
from games.signals import match_changed
from games.terms import refusal_for

from . import recent_states
from .results import Verdict, verdict_of_play, write_result
from .telling import tell_of_ending

_MATCHES = Table(Match)
_LOG = Table(LogEntry)
_FOLLOW_THE_STATE = ("status", "to_act", "deadline", "reminded")
_read_followers = attrgetter(*(_MATCHES.fields[name].attname for name in _FOLLOW_THE_STATE))
_STATUSES = {
    Phase.WAITING: Match.Status.WAITING,
    Phase.FINISHED: Match.Status.FINISHED,
    Phase.CANCELLED: Match.Status.CANCELLED,
}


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
    was = _read_followers(match)
    set_state(match, state, encode_changes(before, match.stored_state, state))
    match.reminded = match.reminded and action.kind is Kind.CREDIT
    changed = ["sequence", "updated_at", "stored_state"]
    # Each indexed column that is written costs a page, so those that stand still are left out.
    changed += compress(_FOLLOW_THE_STATE, map(ne, was, _read_followers(match)))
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
    driver, logged = Driver(), {"action": encode(action), "events": encode(events)}
    entry = _LOG.inserting(driver, match=match.id, sequence=match.sequence, at=now, **logged)
    driver.write_both(entry, _MATCHES.updating(driver, match, changed))
    recent_states.keep(match)
    if state.phase is Phase.FINISHED:
        write_result(match, verdict or verdict_of_play(match, now))
    if state.is_over and match.source == Match.Source.ONLINE:
        tell_of_ending(match, action)
    if match.rematch_of_id and before.phase is Phase.WAITING and state.phase is not before.phase:
        live.publish(Match(id=match.rematch_of_id).topic, presenting.rematch_offer(None))
    return announce(match, events, before)


def set_state(match: Match, state: State, encoded: presenting.Json | None = None) -> None:
    """Put a state on a match, with the columns that follow from it."""
    match.state = state
    match.stored_state = encoded or encode(state)
    match.status = _STATUSES.get(state.phase, Match.Status.PLAYING)
    seat = None if state.pause.paused else state.to_act
    player = None if seat is None else match.players[seat]
    match.to_act_id = player.pk if player else None
    # A bot's slowness is the site's fault, so it never loses on time.
    deadline = None if player and player.is_bot else state.deadline
    match.deadline = None if deadline is None else datetime.fromtimestamp(deadline, UTC)


def announce(
    match: Match, events: Sequence[Event] = (), before: State | None = None
) -> presenting.Json:
    """After the commit, tell the match's sockets, the pages that show it, and the apps above."""
    taken = presenting.snapshot(match, events)
    news, state = [(match.topic, taken)], match.state
    if before is None or _stage(before) != _stage(state):
        topics = [match.topic, *(f"player.{player.pk}" for player in match.players)]
        news += map(live.change, topics)
    elif before.to_act != state.to_act and (player := match.player_to_act) and not player.is_bot:
        news.append(live.change(f"player.{player.pk}", about=match.topic))
    live.publish_all(news)
    transaction.on_commit(partial(match_changed.send_robust, Match, match=match))
    return taken


def _stage(state: State) -> object:
    return state.ready, state.is_over
