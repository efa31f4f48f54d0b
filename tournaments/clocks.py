"""An event's clocks, stored as the name of a usual one or as `RESERVE+DELAY` in seconds."""

import re
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.engine import Rules, TimeControl
from games.terms import CLOCK_CHOICES, DAY, describe_clock, named_clock

_NAMES = dict(CLOCK_CHOICES)


def written_clock(reserve: float, delay: float) -> str:
    return f"{round(reserve)}+{round(delay)}"


def own_control(clock: str) -> TimeControl | None:
    """None for a usual clock, whose time depends on the match's length."""
    found = re.fullmatch(r"([0-9]{1,7})\+([0-9]{1,7})", clock)
    return TimeControl(reserve=int(found[1]), delay=int(found[2])) if found else None


def control_of(clock: str, length: int) -> TimeControl | None:
    return own_control(clock) or named_clock(clock, length)


def correspondence_turn(clock: str) -> timedelta | None:
    """The time for a turn, if that is a matter of days."""
    control = own_control(clock)
    return timedelta(seconds=control.delay) if control and control.delay >= DAY else None


def clock_name(clock: str) -> str:
    control = own_control(clock)
    return describe_clock(Rules(1, clock=control)) if control else str(_NAMES[clock])


def validate_clock(clock: str) -> None:
    control = own_control(clock)
    if control is None and clock not in _NAMES:
        raise ValidationError(_("There is no such clock."))
    if control and control.reserve + control.delay < 5:
        raise ValidationError(_("A clock needs at least five seconds on it."))
