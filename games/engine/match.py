"""`apply`, the only function that changes a match."""

from dataclasses import replace

from .actions import OFFICIAL, Action, Event, EventKind, Kind, Outcome
from .allowed import refusal
from .clock import IDLE_LIMIT, Clock
from .dice import Dice
from .errors import IllegalAction
from .errors import gettext_noop as _
from .games import cancel, concede, end_match, start_game
from .official import credited, rule
from .pauses import ask_to_pause, ask_to_resume
from .state import Ending, Game, Rules, State, with_seat
from .turns import decide

_SAME_DECISION = OFFICIAL | {Kind.READY, Kind.PAUSE, Kind.RESUME}


def new_match(rules: Rules) -> State:
    """A match that starts once both players are ready."""
    clock = Clock.set_to(rules.clock or IDLE_LIMIT)
    if given := rules.set_up:
        game = Game(1, given.position, given.on_roll, cube=given.cube, crawford=given.crawford)
        return State(rules, clock, score=given.score, game=game)
    return State(rules, clock, game=Game(position=rules.opening))


def apply(state: State, action: Action, dice: Dice, now: float = 0.0) -> Outcome:
    """The state after an action, and what happened on the way. Raises `RuleError` if it is illegal.

    Nobody runs out of time here: the caller watches `state.deadline`, and applies `EXPIRE`.
    """
    if action.kind in OFFICIAL:
        after, events = rule(state, action, now)
    else:
        after, events = _act(state, action, dice, now)
    # Added time or a pause must not make a play that is on its way stale.
    if action.kind in _SAME_DECISION and after.phase is state.phase:
        return after, events
    return replace(after, decision=state.decision + 1), events


def _act(state: State, action: Action, dice: Dice, now: float) -> Outcome:
    seat = action.seat
    if seat is None or seat not in (0, 1):
        raise IllegalAction(_("Only the two players can do that."))
    if reason := refusal(state, action.kind, seat):
        raise IllegalAction(reason)
    if action.time is not None:
        state = credited(state, action.time, now)
    match action.kind:
        case Kind.READY:
            return _ready(state, seat, bool(action.on_page), dice, now)
        case Kind.CANCEL:
            return cancel(state, seat, now)
        case Kind.RESIGN:
            ending = Ending.RESIGNED if state.is_playing else Ending.FORFEIT
            return concede(state, 1 - seat, ending, now)
        case Kind.STOP:
            level = state.score[0] == state.score[1]
            leader = None if level else state.score.index(max(state.score))
            return end_match(state, leader, Ending.PLAYED, now)
        case Kind.PAUSE:
            return ask_to_pause(state, seat, now), []
        case Kind.RESUME:
            return ask_to_resume(state, seat, now), []
    return decide(state, action, seat, dice, now)


def _ready(state: State, seat: int, on_page: bool, dice: Dice, now: float) -> Outcome:
    state = replace(
        state,
        ready=with_seat(state.ready, seat, True),
        on_page=with_seat(state.on_page, seat, on_page),
    )
    ready = Event(EventKind.READY, seat)
    if not all(state.ready):
        return state, [ready]
    state, events = start_game(replace(state, ready_by=None), dice, now)
    return state, [ready, *events]
