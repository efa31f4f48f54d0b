from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import services
from accounts.models import Notification, Preferences
from common.api import validated


class PreferencesSerializer(serializers.ModelSerializer[Preferences]):
    class Meta:
        model = Preferences
        exclude = ["player"]


class NotificationSerializer(serializers.ModelSerializer[Notification]):
    class Meta:
        model = Notification
        fields = ["text", "url", "created_at", "read"]


class MyPreferences(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """How the caller likes their board."""
        return Response(services.preferences_of(services.signed_in_player(request)))

    @extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
    def patch(self, request: Request) -> Response:
        """Change some of them."""
        changes = validated(PreferencesSerializer, request.data)
        services.set_preferences(services.signed_in_player(request), **changes)
        return self.get(request)


class MyNotifications(generics.ListAPIView[Notification]):
    """The caller's inbox, newest first."""

    permission_classes = [IsAuthenticated]
    queryset = Notification.objects.none()
    serializer_class = NotificationSerializer

    def get_queryset(self) -> Any:
        return services.signed_in_player(self.request).notifications.all()
