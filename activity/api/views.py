from typing import Any

from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated

from accounts.services import signed_in_player
from activity.models import Notification


class NotificationSerializer(serializers.Serializer[Notification]):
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
        return signed_in_player(self.request).notifications.for_wording()
