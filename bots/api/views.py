from typing import Any

from rest_framework import generics, serializers

from analysis.evaluator import engine_installed
from bots.levels import LEVELS, Level


class BotSerializer(serializers.Serializer[Level]):
    name = serializers.CharField()
    rating = serializers.IntegerField(help_text="Fixed, and set by the bot's PR")
    pr = serializers.FloatField(help_text="Its measured performance rating; lower is stronger")


class Bots(generics.ListAPIView[Any]):
    """The bots, weakest first. There are none on a site that has no engine."""

    serializer_class = BotSerializer

    def get_queryset(self) -> Any:
        return LEVELS if engine_installed() else ()
