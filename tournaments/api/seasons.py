"""Leagues and season races."""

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
from tournaments.fields import player_named, team_fields, team_named
from tournaments.models import League, Race, Tournament
from tournaments.models.events import MOST_BOARDS, MOST_TEAMS
from tournaments.services import leagues, races
from tournaments.services.entries import require_willing

from .clocks import ClockField
from .serializers import TournamentSummarySerializer


class NewTeamSerializer(s.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return team_fields()


class NewLeagueSerializer(s.Serializer[Any]):
    club = s.SlugField(max_length=60)
    name = s.CharField(max_length=60)
    players = BoundedList(child=s.CharField(max_length=80), default=list, max_length=256)
    guests = BoundedList(child=s.CharField(max_length=80), default=list, max_length=256)
    team_size = s.IntegerField(min_value=1, max_value=MOST_BOARDS, default=1)
    teams = BoundedList(
        child=NewTeamSerializer(), default=list, max_length=MOST_TEAMS, help_text="Best first."
    )
    divisions = s.IntegerField(min_value=1, max_value=16, required=False, help_text="For teams.")
    line_up_minutes = s.IntegerField(min_value=0, max_value=43_200, default=0)
    deadline = s.DateTimeField()
    division_size = s.IntegerField(min_value=2, max_value=32, default=8)
    promoted = s.IntegerField(min_value=0, max_value=8, default=1)
    match_length = s.IntegerField(min_value=1, max_value=25, default=7)
    mode = s.ChoiceField(Tournament.Mode.values, default="online")
    clock = ClockField(required=False)
    people_only = s.BooleanField(default=False)
    play_elsewhere = s.BooleanField(default=False)
    double_round = s.BooleanField(default=False)


class LeagueDivisionSerializer(TournamentSummarySerializer):
    class Meta(TournamentSummarySerializer.Meta):
        fields = ["id", "club", "name", "season", "division", "status", "deadline"]


class LeagueSerializer(s.ModelSerializer[League]):
    club = s.CharField(source="club.slug")
    divisions = LeagueDivisionSerializer(source="divisions_in_order", many=True)

    class Meta:
        model = League
        fields = ["id", "club", "name", "promoted", "divisions"]


class Leagues(APIView):
    """Make a league, with its first season open."""

    @extend_schema(request=NewLeagueSerializer, responses={201: LeagueSerializer})
    @transaction.atomic
    def post(self, request: Request) -> Response:
        director, body = signed_in_player(request), validated(NewLeagueSerializer, request.data)
        club = clubs.require_directed(body.pop("club"), director)
        players = [player_named(club, name, "") for name in body.pop("players")]
        players += [player_named(club, "", name) for name in body.pop("guests")]
        for player in players:
            require_willing(director, player)
        body["teams"] = [team_named(director, club, each) for each in body["teams"]]
        league = leagues.create_league(director, club, players=players, **body)
        return Response(LeagueSerializer(league).data, 201)


class OneLeague(APIView):
    """A league. Each division of each season is a tournament."""

    @extend_schema(responses=LeagueSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(LeagueSerializer(leagues.find_league(pk, player_of(request))).data)


class RaceRowSerializer(s.Serializer[Any]):
    place = s.IntegerField()
    player = s.CharField()
    points = s.FloatField()


class RaceSerializer(s.ModelSerializer[Race]):
    club = s.SlugField(source="club.slug", max_length=60)
    place_points = BoundedList(
        child=s.IntegerField(min_value=0, max_value=1000), max_length=64, required=False
    )
    standings = s.SerializerMethodField()

    class Meta:
        model = Race
        fields = ["id", "club", *races.SETTINGS, "standings"]

    @extend_schema_field(RaceRowSerializer(many=True))
    def get_standings(self, race: Race) -> Any:
        return RaceRowSerializer(races.race_table(race), many=True).data


class Races(APIView):
    """Make a season race."""

    @extend_schema(request=RaceSerializer, responses={201: RaceSerializer})
    def post(self, request: Request) -> Response:
        director, body = signed_in_player(request), validated(RaceSerializer, request.data)
        club = clubs.require_club(body.pop("club")["slug"], director)
        return Response(
            RaceSerializer(races.save_race(director, Race(club=club), **body)).data, 201
        )


class OneRace(APIView):
    """A season race and its table. A director can change its settings."""

    @extend_schema(responses=RaceSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(RaceSerializer(races.find_race(pk, player_of(request))).data)

    @extend_schema(request=RaceSerializer, responses=RaceSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        director = signed_in_player(request)
        changes = RaceSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        changes.validated_data.pop("club", None)
        races.save_race(director, races.find_race(pk, director), **changes.validated_data)
        return self.get(request, pk)
