from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import require_player, signed_in_player
from messaging import services
from messaging.models import LONGEST_MESSAGE, Message


class MemberMessageSerializer(serializers.Serializer[Message]):
    id = serializers.IntegerField(read_only=True)
    author = serializers.CharField(read_only=True)
    text = serializers.CharField(max_length=LONGEST_MESSAGE)
    at = serializers.DateTimeField(read_only=True)


class ConversationSerializer(serializers.Serializer[services.Conversation]):
    player = serializers.CharField(source="other")
    latest = MemberMessageSerializer()
    unread = serializers.BooleanField()


class Conversations(generics.ListAPIView[Any]):
    """Everybody with whom the caller has exchanged messages, the latest first."""

    permission_classes = [IsAuthenticated]
    serializer_class = ConversationSerializer
    queryset = Message.objects.none()

    def get_queryset(self) -> Any:
        return services.latest_messages(signed_in_player(self.request))

    def paginate_queryset(self, queryset: Any) -> Any:
        latest = list(super().paginate_queryset(queryset) or ())
        return services.as_conversations(signed_in_player(self.request), latest)


class Thread(generics.ListCreateAPIView[Message]):
    permission_classes = [IsAuthenticated]
    serializer_class = MemberMessageSerializer
    queryset = Message.objects.none()


class DirectMessages(Thread):
    """What the caller and a player have written to each other, the latest first.

    Writing needs a club that both are in.
    """

    def get_queryset(self) -> Any:
        return services.between(signed_in_player(self.request), require_player(self.kwargs["name"]))

    def perform_create(self, serializer: Any) -> None:
        author, other = signed_in_player(self.request), require_player(self.kwargs["name"])
        serializer.instance = services.write_to(author, other, serializer.validated_data["text"])


class EventChat(Thread):
    """The chat of an event's entrants and directors, the latest first."""

    def get_queryset(self) -> Any:
        reader = signed_in_player(self.request)
        return services.chat_for(services.find_chat(self.kwargs["pk"], reader), reader)

    def perform_create(self, serializer: Any) -> None:
        author, text = signed_in_player(self.request), serializer.validated_data["text"]
        serializer.instance = services.say_in_chat(author, self.kwargs["pk"], text)


class ChatLine(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str, line: int) -> Response:
        """For its author, or a director."""
        services.remove_from_chat(signed_in_player(request), pk, line)
        return Response(status=204)
