from typing import Any

from rest_framework import generics, serializers

from ratings import queries
from ratings.models import Rating


class PlayerSerializer(serializers.Serializer[Rating]):
    name = serializers.CharField(source="player.name")
    rating = serializers.FloatField(source="value")
    experience = serializers.IntegerField(help_text="The sum of the lengths of rated matches")
    provisional = serializers.BooleanField(source="is_provisional")
    bot = serializers.BooleanField(source="player.is_program")


class Leaderboard(generics.ListAPIView[Rating]):
    """People who have played a rated match, best first."""

    serializer_class = PlayerSerializer

    def get_queryset(self) -> Any:
        return queries.leaderboard()
