"""What the site or a director does to a match."""

from dataclasses import replace

from .actions import Action, Event, EventKind, Kind, Outcome
from .errors import IllegalAction
from .errors import gettext_noop as _
from .games import cancel, concede, end_match, with_points
from .pauses import paused, resumed
from .reasons import Reason
from .state import Ending, Pause, Phase, State, with_seat


def rule(state: State, action: Action, now: float) -> Outcome:
    if state.is_over:
        raise IllegalAction(Reason.MATCH_OVER)
    match action:
        case Action(Kind.EXPIRE):
            return _expire(state, now)
        case Action(Kind.CREDIT, time=float(start)):
            return credited(state, start, now), []
        case Action(Kind.ADD_TIME, int(seat)):
            if state.rules.clock is None:
                raise IllegalAction(_("This match has no clock."))
            return replace(state, clock=state.clock.with_added(seat, action.amount)), []
        case Action(Kind.HOLD):
            if state.pause.held:
                return state, []
            # `until` remembers when the hold began, to put the time to be ready by back as much.
            return paused(state, Pause(paused=True, held=True, until=now), now), []
        case Action(Kind.RELEASE):
            return _release(state, now), []
        case Action(Kind.PENALTY, int(seat)):
            return _penalty(state, seat, action.amount, now)
        case Action(Kind.SET_READY_BY):
            return replace(state, ready_by=action.time), []
        case Action(Kind.AWARD, ending=Ending() as ending):
            return concede(state, action.seat, ending, now)
        case Action(Kind.CALL_OFF):
            return cancel(state, None, now)
        case Action(Kind.LAPSE, int(seat)) if state.phase is Phase.WAITING and state.on_page[seat]:
            return _lapse(state, seat), []
    raise IllegalAction(_("That cannot be done now."))


def _expire(state: State, now: float) -> Outcome:
    if state.deadline is None or now < state.deadline:
        raise IllegalAction(_("There is still time."))
    if state.to_act is not None:
        if state.pause.paused:
            return resumed(state, now), []
        return concede(state, 1 - state.to_act, Ending.TIMEOUT, now)
    if not state.rules.compulsory or (state.rules.lapses and not any(state.turned_up)):
        return cancel(state, None, now)
    present = state.turned_up.index(True) if any(state.turned_up) else None
    return end_match(state, present, Ending.FORFEIT, now)


def _lapse(state: State, seat: int) -> State:
    return replace(
        state,
        ready=with_seat(state.ready, seat, False),
        on_page=with_seat(state.on_page, seat, False),
        left=with_seat(state.left, seat, True),
    )


def credited(state: State, start: float, now: float) -> State:
    """With the time from `start` until `now` charged to nobody."""
    if state.phase is Phase.WAITING:
        return _later(state, now - start)
    return replace(state, clock=state.clock.forgiving(start, now))


def _release(state: State, now: float) -> State:
    pause = state.pause
    if not pause.held or pause.until is None:
        return state
    return resumed(_later(state, now - pause.until), now)


def _later(state: State, seconds: float) -> State:
    return state if state.ready_by is None else replace(state, ready_by=state.ready_by + seconds)


def _penalty(state: State, seat: int, points: int, now: float) -> Outcome:
    if state.phase is not Phase.WAITING or not state.rules.length or points < 1:
        raise IllegalAction(_("Penalty points are given before a match starts."))
    after = with_points(state, seat, points)
    given = Event(EventKind.PENALTY, seat, value=after.score[seat] - state.score[seat])
    if after.away(seat):
        return after, [given]
    after, events = end_match(after, seat, Ending.FORFEIT, now)
    return after, [given, *events]
