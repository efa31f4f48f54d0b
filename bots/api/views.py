from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from analysis.api.evaluations import PositionField
from analysis.evaluator import engine_installed
from analysis.services import read_position
from bots.levels import BY_NAME, LEVELS, Level
from bots.playing_on import play_on
from common.api import validated
from games.api.serializers import StateSerializer
from games.presenting import state_for


class BotSerializer(serializers.Serializer[Level]):
    name = serializers.CharField()
    rating = serializers.IntegerField(help_text="Fixed, and set by the bot's PR")
    pr = serializers.FloatField(help_text="Its measured performance rating; lower is stronger")


class Bots(generics.ListAPIView[Any]):
    """The bots, weakest first. There are none on a site that has no engine."""

    serializer_class = BotSerializer

    def get_queryset(self) -> Any:
        return LEVELS if engine_installed() else ()


class PlayOnSerializer(serializers.Serializer[Any]):
    position = PositionField()
    bot = serializers.ChoiceField(list(BY_NAME), default=LEVELS[-1].name)
    side = serializers.ChoiceField(
        ["on_roll", "opponent"], default="on_roll", help_text="Whose checkers the caller takes"
    )
    tutored = serializers.BooleanField(default=False)


class PlayOn(APIView):
    @extend_schema(request=PlayOnSerializer, responses={201: StateSerializer})
    def post(self, request: Request) -> Response:
        """Start an unrated match against a bot from a position, at its cube and score."""
        me, asked = signed_in_player(request), validated(PlayOnSerializer, request.data)
        diagram = read_position(asked["position"])
        seat = diagram.on_roll ^ (asked["side"] == "opponent")
        match = play_on(me, diagram, seat, asked["bot"], tutored=asked["tutored"])
        return Response(state_for(match, 0), status.HTTP_201_CREATED)
