from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.services import require_player
from ratings import queries
from ratings.models import Rating


class PlayerSerializer(serializers.Serializer[Rating]):
    name = serializers.CharField(source="player.name")
    rating = serializers.FloatField(source="value")
    experience = serializers.IntegerField(help_text="The sum of the lengths of rated matches")
    provisional = serializers.BooleanField(source="is_provisional")
    bot = serializers.BooleanField(source="player.is_program")


def _player(player: Player) -> Response:
    return Response(PlayerSerializer(queries.rating_of(player)).data)


class Leaderboard(generics.ListAPIView[Rating]):
    """People who have played a rated match, best first."""

    serializer_class = PlayerSerializer

    def get_queryset(self) -> Any:
        return queries.leaderboard()


class OnePlayer(APIView):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player or a bot, with their rating on the site."""
        return _player(require_player(name))
