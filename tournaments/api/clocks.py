from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from common.api import validated
from games.api.serializers import TimeControlSerializer
from games.terms import CLOCK_CHOICES, LONGEST_DELAY, LONGEST_RESERVE
from tournaments.clocks import own_control, validate_clock, written_clock

_NAMES = [key for key, __ in CLOCK_CHOICES]
_CONTROL = {
    "type": "object",
    "required": ["reserve", "delay"],
    "properties": {
        "reserve": {"type": "number", "minimum": 0, "maximum": LONGEST_RESERVE},
        "delay": {"type": "number", "minimum": 0, "maximum": LONGEST_DELAY},
    },
}


@extend_schema_field({"oneOf": [{"type": "string", "enum": _NAMES}, _CONTROL]})
class ClockField(s.Field):  # type: ignore[type-arg]
    """The name of a usual clock, or a `reserve` and a `delay` in seconds, as a match takes."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, dict):
            return str(s.ChoiceField(_NAMES).run_validation(data))
        clock = written_clock(**validated(TimeControlSerializer, data))
        validate_clock(clock)
        return clock

    def to_representation(self, value: str) -> Any:
        control = own_control(value)
        return {"reserve": control.reserve, "delay": control.delay} if control else value
