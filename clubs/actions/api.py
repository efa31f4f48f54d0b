"""An API route for each action."""

from collections.abc import Callable
from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.services import signed_in_player
from common.api import written

from .table import Action, Subject


def action_routes(
    subject: Subject,
    answer: type[Serializer[Any]] | None,
    show: Callable[[Any], Any] = lambda it: it,
) -> list[URLPattern]:
    """Each answers with its subject as it then is, or with no content if that is gone."""

    def route(action: type[Action[Any]]) -> URLPattern:
        shape = None if action.deletes else answer

        class Act(APIView):
            @extend_schema(
                request=action.body() if action.all_fields() else None,
                responses={200: shape} if shape else {204: None},
                description=action.__doc__,
            )
            def post(self, request: Request, pk: Any) -> Response:
                actor = signed_in_player(request)
                action(actor, subject.find(pk, actor)).perform(request.data)
                if shape is None:
                    return Response(status=204)
                return Response(written(shape, show(subject.find(pk, actor))))

        return path(f"{subject.path}{action.name}/", Act.as_view())

    return [route(action) for action in subject.actions.values()]
