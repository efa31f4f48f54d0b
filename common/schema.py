from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class TokenScheme(KnoxTokenScheme):
    match_subclasses = True


class Schema(AutoSchema):
    """Adds the one shape of error to every operation."""

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            refusal = {
                "description": "A refusal",
                "content": {"application/json": {"schema": error}},
            }
            operation["responses"].setdefault("4XX", refusal)
        return operation
