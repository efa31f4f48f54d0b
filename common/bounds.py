"""Bounds on what a request may hold, and on what a refusal says back."""

from collections.abc import Sequence
from typing import Any

import orjson
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework import parsers, serializers

from common.errors import Invalid

DEEPEST_JSON = 20
MOST_FAULTS = 10
LONGEST_FAULT = 300


def read_json(data: str | bytes) -> Any:
    """The value, which is shallow enough for any code to walk by recursion."""
    try:
        value = orjson.loads(data)
    except ValueError as error:
        detail = _("That is not JSON in UTF-8: %(error)s") % {"error": error}
        raise Invalid(detail, code="parse_error") from error
    level = [value]
    for __ in range(DEEPEST_JSON + 1):
        if not (holders := [each for each in level if isinstance(each, list | dict)]):
            return value
        level = [
            item for each in holders for item in (each.values() if isinstance(each, dict) else each)
        ]
    detail = _("JSON may be nested %(depth)s deep at most.") % {"depth": DEEPEST_JSON}
    raise Invalid(detail, code="parse_error")


class JSONParser(parsers.JSONParser):
    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        return read_json(stream.read())


def first_faults(faults: Sequence[str]) -> str:
    """Sentences as one short message, however many there are and whatever they quote."""
    shown = [
        fault if len(fault) <= LONGEST_FAULT else f"{fault[:LONGEST_FAULT]}…"
        for fault in faults[:MOST_FAULTS]
    ]
    if more := len(faults) - len(shown):
        text = ngettext("There is %(count)s more.", "There are %(count)s more.", more)
        shown.append(text % {"count": more})
    return " ".join(shown)


class BoundedList(serializers.ListField):
    """For every list in a request. DRF's own checks each item before it counts them."""

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class NumberInPath:
    """`<number:…>` in a route. Django's `int` takes more digits than a database's column does."""

    regex = "[0-9]{1,18}"

    def to_python(self, value: str) -> int:
        return int(value)

    def to_url(self, value: int) -> str:
        return str(value)
