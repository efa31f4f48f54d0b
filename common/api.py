"""The shapes that every API route shares: errors, lists and files."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework import exceptions, negotiation, pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import exception_handler

from common.bounds import first_faults
from common.errors import Refusal, TooMany, as_refusal
from common.paging import LAST_PAGE, Page, page_of

S = TypeVar("S", bound=serializers.BaseSerializer[Any])


def validated(serializer: type[S], data: Any) -> dict[str, Any]:
    """A request's body, checked."""
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    error = as_refusal(error)
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooMany) else None
        return Response({"code": error.code, "detail": error.detail}, error.status, headers=headers)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        code = getattr(error.detail, "code", None) or error.default_code
        response.data = {"code": code, "detail": sentence(error.detail)}
    return response


def sentence(detail: Any) -> str:
    """Nested field errors as one line that names each field."""
    return first_faults(list(_faults(detail)))


def _faults(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, item in detail.items():
            yield from _faults(item, field if name == "non_field_errors" else f"{field}{name}: ")
    elif isinstance(detail, list):
        for item in detail:
            yield from _faults(item, field)
    elif detail:
        yield f"{field}{detail}"


class AnyAccept(negotiation.DefaultContentNegotiation):
    """A file is sent whatever the client says that it accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Pagination(pagination.BasePagination):
    """`results`, and the URL of the `next` ones."""

    size = 100
    page: Page[Any]

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.url = request.build_absolute_uri()
        self.page = page_of(queryset, request.query_params.get("page"), self.size)
        return self.page.items

    def get_paginated_response(self, data: Any) -> Response:
        following = self.page.next and replace_query_param(self.url, "page", self.page.next)
        return Response({"results": data, "next": following})

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        following = {"type": "string", "format": "uri", "nullable": True}
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": following},
        }

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        number = {"type": "integer", "minimum": 1, "maximum": LAST_PAGE}
        return [{"name": "page", "in": "query", "schema": number}]


def written(shape: type[serializers.Serializer[Any]], value: Any) -> Any:
    """As `shape(value).data`, without making the serializer's fields again, which takes longer."""
    return _writer(shape).to_representation(value)


@cache
def _writer(shape: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    return shape()
