from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.services import signed_in_player
from activity.models import Delivery, Receiver
from activity.notices import bulletin_choices
from clubs import services
from clubs.models import Club
from clubs.services import webhooks
from common.api import validated
from common.bounds import BoundedList
from common.outgoing import LONGEST_URL, Fault

_TYPES = [name for name, __ in bulletin_choices()]


class NewWebhookSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(webhooks.KINDS, default=Receiver.Kind.WEBHOOK.value)
    url = serializers.CharField(
        max_length=LONGEST_URL,
        required=False,
        help_text="For Matrix, the homeserver's. Only Telegram needs none.",
    )
    token = serializers.CharField(max_length=1000, required=False, help_text="Telegram, Matrix")
    room = serializers.CharField(max_length=255, required=False, help_text="Telegram, Matrix")
    types = BoundedList(
        child=serializers.ChoiceField(_TYPES),
        max_length=len(_TYPES),
        required=False,
        help_text="All of them, if it is left out.",
    )


class WebhookSerializer(serializers.Serializer[Receiver]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(webhooks.KINDS)
    url = serializers.CharField(source="shown_url", help_text="Cut short where it is a secret.")
    room = serializers.CharField(allow_blank=True)
    types = serializers.SerializerMethodField()
    stopped = serializers.BooleanField(help_text="It answered 410. A test or a retry resumes it.")
    created_at = serializers.DateTimeField()

    def get_types(self, webhook: Receiver) -> list[str]:
        return [name for name in _TYPES if name not in webhook.left_out]


class AddedWebhookSerializer(WebhookSerializer):
    secret = serializers.SerializerMethodField(help_text="Given only here. Null for a chat group.")

    def get_secret(self, webhook: Receiver) -> str | None:
        return webhook.secret if webhook.kind == Receiver.Kind.WEBHOOK else None


class DeliverySerializer(serializers.Serializer[Delivery]):
    id = serializers.CharField(source="message_id", help_text="As in the header `webhook-id`.")
    type = serializers.CharField(source="bulletin.type")
    text = serializers.CharField(source="fact")
    created_at = serializers.DateTimeField(source="fact.at")
    state = serializers.ChoiceField(["waiting", "delivered", "failed"])
    attempts = serializers.IntegerField()
    tried_at = serializers.DateTimeField(allow_null=True)
    status = serializers.IntegerField(allow_null=True, help_text="Of the last answer.")
    fault = serializers.ChoiceField(Fault.values, allow_blank=True, help_text="Why none came.")
    due_at = serializers.DateTimeField(allow_null=True)


def _directing(request: Request, slug: str) -> tuple[Player, Club]:
    director = signed_in_player(request)
    return director, services.require_directed(slug, director)


class Webhooks(generics.ListAPIView[Receiver]):
    """For a director: the webhooks and chat groups to which the club posts."""

    serializer_class = WebhookSerializer
    queryset = Receiver.objects.none()

    def get_queryset(self) -> Any:
        return _directing(self.request, self.kwargs["slug"])[1].webhooks.all()

    @extend_schema(request=NewWebhookSerializer, responses={201: AddedWebhookSerializer})
    def post(self, request: Request, slug: str) -> Response:
        director, club = _directing(request, slug)
        asked = validated(NewWebhookSerializer, request.data)
        added = webhooks.add_webhook(director, club, **asked)
        return Response(AddedWebhookSerializer(added).data, 201)


class OneWebhook(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Remove it, with its log and whatever waits for it."""
        webhooks.remove_webhook(*_directing(request, slug), pk)
        return Response(status=204)


class WebhookTest(APIView):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Send it a bulletin of the type `test`."""
        webhooks.send_test(*_directing(request, slug), pk)
        return Response(status=202)


class WebhookRetry(APIView):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Send now what waits, and once more what was given up."""
        webhooks.retry(*_directing(request, slug), pk)
        return Response(status=202)


class Deliveries(generics.ListAPIView[Delivery]):
    """What was sent to a webhook in the last 30 days, the latest first."""

    serializer_class = DeliverySerializer
    queryset = Delivery.objects.none()

    def get_queryset(self) -> Any:
        director, club = _directing(self.request, self.kwargs["slug"])
        return webhooks.delivery_log([webhooks.find_webhook(director, club, self.kwargs["pk"])])
