from functools import partial
from math import ceil
from typing import Any

import orjson
from rest_framework import renderers
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.utils.serializer_helpers import ReturnDict, ReturnList

_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME
_AT_ONCE = 100

_dumps = partial(orjson.dumps, default=JSONEncoder().default, option=_OPTIONS)


def _write_long_lists(answer: dict[str, Any]) -> None:
    """A few items at a time are turned into JSON and freed, and other threads run in between."""
    for items in answer.values():
        if isinstance(items, list) and len(items) > _AT_ONCE:
            for index in range(ceil(len(items) / _AT_ONCE)):
                lot = slice(index, index + _AT_ONCE)
                items[lot] = [orjson.Fragment(_dumps(items[lot])[1:-1])]


class JSONRenderer(renderers.JSONRenderer):
    """No other thread runs while JSON is written, and orjson takes a tenth of the time."""

    def render(self, data: Any, media_type: Any = None, renderer_context: Any = None) -> bytes:
        if isinstance(data, ReturnDict):
            _write_long_lists(data)
        body = b"" if data is None else _dumps(data)
        # Views and serializers are in reference cycles, which would keep a large answer in memory.
        if renderer_context and "response" in renderer_context:
            vars(renderer_context["view"]).pop("response", None)
            del renderer_context["response"]
        if isinstance(data, ReturnDict | ReturnList):
            vars(data.serializer).clear()
        return body
