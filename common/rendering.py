from typing import Any

import orjson
from rest_framework import renderers
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.utils.serializer_helpers import ReturnDict, ReturnList

_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME


class JSONRenderer(renderers.JSONRenderer):
    """No other thread runs while JSON is written, and orjson takes a tenth of the time."""

    def render(self, data: Any, media_type: Any = None, renderer_context: Any = None) -> bytes:
        body = b"" if data is None else orjson.dumps(data, JSONEncoder().default, _OPTIONS)
        # Views and serializers are in reference cycles, which would keep a large answer in memory.
        if renderer_context and "response" in renderer_context:
            vars(renderer_context["view"]).pop("response", None)
            del renderer_context["response"]
        if isinstance(data, ReturnDict | ReturnList):
            vars(data.serializer).clear()
        return body
