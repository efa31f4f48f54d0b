from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from activity import choices, devices
from activity.categories import Category
from activity.models import Notification, Receiver
from common.api import validated
from common.outgoing import LONGEST_URL


class NotificationSerializer(serializers.Serializer[Notification]):
    category = serializers.ChoiceField(Category.values, source="fact.notice.category")
    kind = serializers.CharField(source="fact.kind")
    text = serializers.CharField()
    url = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField(source="fact.at")
    read = serializers.BooleanField()


class MyNotifications(generics.ListAPIView[Notification]):
    """The caller's inbox, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Notification.objects.none()
    serializer_class = NotificationSerializer

    def get_queryset(self) -> Any:
        return signed_in_player(self.request).notifications.in_inbox().for_wording()


class ChannelsSerializer(serializers.Serializer[Any]):
    inbox = serializers.BooleanField(required=False)
    mail = serializers.BooleanField(required=False)
    push = serializers.BooleanField(required=False)


class ChannelChoicesSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return {
            name: ChannelsSerializer(required=False, help_text=label)
            for name, label in Category.choices
        }


class MyChannels(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=ChannelChoicesSerializer)
    def get(self, request: Request) -> Response:
        """How the caller is told of each category. Mail also needs `email_notifications`."""
        chosen = choices.choices_of(signed_in_player(request))
        return Response({category: channels._asdict() for category, channels in chosen.items()})

    @extend_schema(request=ChannelChoicesSerializer, responses=ChannelChoicesSerializer)
    def patch(self, request: Request) -> Response:
        """Change some of them."""
        choices.choose(signed_in_player(request), validated(ChannelChoicesSerializer, request.data))
        return self.get(request)


class PushKeysSerializer(serializers.Serializer[Any]):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=30)


class DeviceSerializer(serializers.Serializer[Receiver]):
    id = serializers.IntegerField(read_only=True)
    endpoint = serializers.CharField(source="url", max_length=LONGEST_URL)
    keys = PushKeysSerializer(write_only=True)
    name = serializers.CharField(max_length=40, default="", allow_blank=True)
    created_at = serializers.DateTimeField(read_only=True)


class MyDevices(generics.ListCreateAPIView[Receiver]):
    """The browsers that get the caller's notices by Web Push. Post a `PushSubscription`."""

    permission_classes = [IsAuthenticated]
    queryset = Receiver.objects.none()
    serializer_class = DeviceSerializer

    def get_queryset(self) -> Any:
        return signed_in_player(self.request).devices.all()

    def perform_create(self, serializer: Any) -> None:
        asked, player = serializer.validated_data, signed_in_player(self.request)
        device = devices.subscribe(player, asked["url"], name=asked["name"], **asked["keys"])
        serializer.instance = device
        if self.request.auth is None:
            self.request.session[devices.SESSION_KEY] = device.pk


class OneDevice(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Push nothing more to it."""
        devices.unsubscribe(signed_in_player(request), pk)
        return Response(status=204)


class PushKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()


class PushKey(APIView):
    @extend_schema(responses=PushKeySerializer)
    def get(self, request: Request) -> Response:
        """The `applicationServerKey` with which a browser subscribes."""
        return Response({"key": devices.public_key()})
