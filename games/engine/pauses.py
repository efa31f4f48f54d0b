"""Stopping the clock by agreement."""

from dataclasses import replace

from .state import Pause, State

LONGEST_PAUSE = 24 * 3600
# A player who wants to go on waits this long for the other, so that neither can hold a match up.
RESUME_NOTICE = 5 * 60


def ask_to_pause(state: State, seat: int, now: float) -> State:
    if state.pause.asking is None:
        return replace(state, pause=Pause(asking=seat))
    return paused(state, Pause(paused=True, until=now + LONGEST_PAUSE), now)


def ask_to_resume(state: State, seat: int, now: float) -> State:
    pause = state.pause
    if pause.until is None or pause.asking is not None:
        return resumed(state, now)
    until = min(pause.until, now + RESUME_NOTICE)
    return replace(state, pause=replace(pause, asking=seat, until=until))


def paused(state: State, pause: Pause, now: float) -> State:
    return replace(state, pause=pause, clock=state.clock.stopped(now))


def resumed(state: State, now: float) -> State:
    clock = state.clock
    if state.pause.paused and state.to_act is not None:
        clock = clock.handed_to(state.to_act, now, clock.delay_left)
    return replace(state, pause=Pause(), clock=clock)
