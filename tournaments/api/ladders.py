"""Ladders. Each is a tournament too, whose pairings are its challenges."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import player_of, signed_in_player
from clubs import services as clubs
from common.api import validated
from common.bounds import BoundedList
from tournaments.fields import player_named
from tournaments.models import Tournament
from tournaments.presenting import Draw
from tournaments.presenting.ladder import rungs
from tournaments.services import ladders

from .clocks import ClockField
from .serializers import PairingSerializer

_MOST_AT_FIRST = 256


def _names(help_text: str) -> Any:
    name = s.CharField(max_length=80)
    return BoundedList(child=name, default=list, max_length=_MOST_AT_FIRST, help_text=help_text)


class NewLadderSerializer(s.ModelSerializer[Tournament]):
    club = s.SlugField(max_length=60)
    players = _names("Top first.")
    guests = _names("They follow the players.")
    clock = ClockField(required=False)

    class Meta:
        model = Tournament
        fields = [
            *("club", "name", "match_length", "players", "guests", "description", "mode", "clock"),
            *("days_per_round", "play_elsewhere", "rated", "variant", "access", "time_zone"),
            "people_only",
        ]
        extra_kwargs = {"days_per_round": {"allow_null": False}}


class LadderSerializer(s.ModelSerializer[Tournament]):
    club = s.CharField(source="club.slug")
    rungs = s.SerializerMethodField(help_text="Top first.")
    challenges = s.SerializerMethodField(help_text="The open ones, each with its challenger first.")

    class Meta:
        model = Tournament
        fields = ["id", "club", "name", "status", "match_length", "days_per_round"]
        fields += ["rungs", "challenges"]

    def get_rungs(self, ladder: Tournament) -> list[str]:
        return [str(rung.entry) for rung in rungs(Draw(ladder))]

    @extend_schema_field(PairingSerializer(many=True))
    def get_challenges(self, ladder: Tournament) -> Any:
        draw = Draw(ladder)
        cards: Any = draw.cards_for(draw.live)
        return PairingSerializer(many=True).to_representation(cards)


class Ladders(APIView):
    """Make a ladder, which is in play at once."""

    @extend_schema(request=NewLadderSerializer, responses={201: LadderSerializer})
    @transaction.atomic
    def post(self, request: Request) -> Response:
        director, body = signed_in_player(request), validated(NewLadderSerializer, request.data)
        club = clubs.require_directed(body.pop("club"), director)
        players = [player_named(club, name, "") for name in body.pop("players")]
        players += [player_named(club, "", name) for name in body.pop("guests")]
        ladder = ladders.create_ladder(director, club, players=players, **body)
        return Response(LadderSerializer(ladder).data, 201)


class OneLadder(APIView):
    """A ladder as it stands. `tournaments/` has its history under the same id."""

    @extend_schema(responses=LadderSerializer)
    def get(self, request: Request, pk: str) -> Response:
        return Response(LadderSerializer(ladders.find_ladder(pk, player_of(request))).data)
