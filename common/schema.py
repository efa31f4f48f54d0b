from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class Schema(AutoSchema):
    """Adds the one shape of error to every operation."""

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        responses = super()._get_response_bodies(direction)
        error = self.resolve_serializer(ErrorSerializer(), "response").ref
        content = {"application/json": {"schema": error}}
        responses.setdefault("4XX", {"description": "A refusal", "content": content})
        return responses
