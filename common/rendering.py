from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

import orjson
from rest_framework import renderers
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.utils.serializer_helpers import ReturnDict, ReturnList

from common.steps import giving_way

_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME
_AT_ONCE = 100

_dumps = partial(orjson.dumps, default=JSONEncoder().default, option=_OPTIONS)


def in_lots(items: Iterable[Any]) -> list[orjson.Fragment]:
    """Stands for a long list in an answer. Each lot is turned into JSON and freed as it is made.

    To write or free the whole list at once would keep every other thread waiting.
    """
    remaining = giving_way(items)
    lots = iter(lambda: list(islice(remaining, _AT_ONCE)), [])
    return [orjson.Fragment(_dumps(lot)[1:-1]) for lot in lots]


class JSONRenderer(renderers.JSONRenderer):
    """No other thread runs while JSON is written, and orjson takes a tenth of the time."""

    def render(self, data: Any, media_type: Any = None, renderer_context: Any = None) -> bytes:
        body = b"" if data is None else _dumps(data)
        # Views and serializers are in reference cycles, which would keep a large answer in memory.
        if renderer_context and "response" in renderer_context:
            vars(renderer_context["view"]).pop("response", None)
            del renderer_context["response"]
        if isinstance(data, ReturnDict | ReturnList):
            vars(data.serializer).clear()
        return body
