from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import find_player, player_of, require_player, signed_in_player
from clubs.services import require_club
from common.api import AnyAccept, validated
from common.errors import Invalid
from common.limits import Limit
from common.requests import arrival_of
from games import exports, presenting, queries, services
from games.api import serializers
from games.dice import dice_record
from games.engine.actions import Via
from games.heartbeat import taking_a_move
from games.models import Game, Match, OpenChallenge

ACTIONS = Limit("actions", 600, 10)


def _state(request: Request, match: Match, code: int = status.HTTP_200_OK) -> Response:
    return Response(presenting.state_for(match, match.seat_of(player_of(request))), code)


class Matches(generics.GenericAPIView[Match]):
    queryset = Match.objects.none()
    serializer_class = serializers.StateSerializer

    @extend_schema(
        operation_id="matches_list",
        parameters=[
            OpenApiParameter("player", description="Whose matches; by default the caller's"),
            OpenApiParameter("status", enum=Match.Status.values),
        ],
        responses=serializers.StateSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """A player's matches, newest first. `?status=waiting` finds challenges to accept."""
        viewer, name = player_of(request), request.query_params.get("player")
        player = require_player(name) if name else signed_in_player(request)
        matches = Match.objects.filter(seats__player=player).visible_to(viewer).with_players()
        if wanted := request.query_params.get("status"):
            if wanted not in Match.Status.values:
                raise Invalid(f"status: choose from {', '.join(Match.Status.values)}.")
            matches = matches.filter(status=wanted)
        page = self.paginate_queryset(matches.order_by("-created_at")) or []
        states = [presenting.state_for(match, match.seat_of(viewer)) for match in page]
        return self.get_paginated_response(states)

    @extend_schema(request=serializers.ChallengeSerializer, responses={201: serializer_class})
    def post(self, request: Request) -> Response:
        """Challenge a player or a bot. The match starts once both have sent `ready`."""
        terms = validated(serializers.ChallengeSerializer, request.data)
        name = terms.pop("opponent")
        opponent = find_player(name)
        if opponent is None:
            raise Invalid(f"opponent: there is no player called {name[:40]}.")
        if slug := terms.pop("club", None):
            terms["club"] = require_club(slug, signed_in_player(request))
        match = services.challenge(signed_in_player(request), opponent, **terms)
        return _state(request, match, status.HTTP_201_CREATED)


class MatchState(APIView):
    @extend_schema(responses=serializers.StateSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A match as it stands."""
        return _state(request, services.find_match(id, player_of(request)))


class Actions(APIView):
    @extend_schema(request=serializers.ActionSerializer, responses=serializers.StateSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Act in a match: 400 if that is illegal, 403 if not seated, 409 if `decision` is stale."""
        player = signed_in_player(request)
        ACTIONS.count(player.pk)
        via = Via.TOKEN if request.auth else Via.PAGE
        action = {**serializers.read_action(request.data), "via": via}
        with taking_a_move():
            return Response(services.act(id, player, **action, arrived=arrival_of(request)))


class Rematch(APIView):
    @extend_schema(request=None, responses=serializers.StateSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Offer the same terms again, or fetch the rematch that the opponent has offered."""
        player = signed_in_player(request)
        return _state(request, services.rematch(player, services.find_match(id, player).id))


class Games(generics.ListAPIView[Game]):
    """The scoresheet: a line for each finished game."""

    queryset = Game.objects.none()
    serializer_class = serializers.GameSerializer

    def get_queryset(self) -> QuerySet[Game]:
        return services.find_match(self.kwargs["id"], player_of(self.request)).games.all()


class Dice(APIView):
    @extend_schema(responses=serializers.DiceRecordSerializer)
    def get(self, request: Request, id: str) -> Response:
        """Every roll as dealt, and what is needed to check them."""
        return Response(dice_record(services.find_match(id, player_of(request))))


class Export(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def get(self, request: Request, id: str) -> HttpResponse:
        """The match as a `.mat` file, with `players[0]` on the left."""
        return exports.download(id, player_of(request), "mat")


class ExportSgf(Export):
    @extend_schema(
        operation_id="matches_export_sgf", responses={(200, "text/plain"): OpenApiTypes.STR}
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """The match as a GNU Backgammon `.sgf` file, with `players[0]` as White."""
        return exports.download(id, player_of(request), "sgf")


class OpenChallenges(generics.ListAPIView[OpenChallenge]):
    """The lobby's open challenges."""

    queryset = OpenChallenge.objects.none()
    serializer_class = serializers.OpenChallengeSerializer

    def get_queryset(self) -> Any:
        return queries.lobby_challenges(player_of(self.request))

    @extend_schema(
        request=serializers.NewOpenChallengeSerializer, responses={201: serializer_class}
    )
    def post(self, request: Request) -> Response:
        """Challenge whoever accepts first. The lobby lists it while its maker has a socket open."""
        terms = validated(serializers.NewOpenChallengeSerializer, request.data)
        made = services.open_challenge(signed_in_player(request), **terms)
        return Response(self.get_serializer(made).data, status.HTTP_201_CREATED)


class OneOpenChallenge(APIView):
    @extend_schema(responses=serializers.OpenChallengeSerializer)
    def get(self, request: Request, id: str) -> Response:
        """An open challenge. `match` is set once somebody has accepted it."""
        offer = queries.find_open_challenge(id, player_of(request))
        return Response(serializers.OpenChallengeSerializer(offer).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Withdraw it."""
        services.withdraw_open_challenge(signed_in_player(request), id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AcceptOpenChallenge(APIView):
    @extend_schema(request=None, responses={201: serializers.StateSerializer})
    def post(self, request: Request, id: str) -> Response:
        """Take up an open challenge. The match starts once both have sent `ready`."""
        match = services.accept_open_challenge(signed_in_player(request), id)
        return _state(request, match, status.HTTP_201_CREATED)
