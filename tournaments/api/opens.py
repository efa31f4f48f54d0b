"""Opens."""

from typing import Any

from django.utils.text import slugify
from drf_spectacular.utils import (
    OpenApiParameter,
    extend_schema,
    extend_schema_field,
    extend_schema_view,
)
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import player_of, signed_in_player
from clubs import services as clubs
from clubs.models import Club
from common.api import validated, written
from common.bounds import BoundedList
from tournaments.models import Open, Session
from tournaments.presenting.opens import Programme
from tournaments.services import opens

from .serializers import BoardSerializer, TournamentSummarySerializer


class SessionSerializer(s.ModelSerializer[Session]):
    class Meta:
        model = Session
        fields = ["title", "starts_at", "ends_at", "is_break"]


class OpenSettingsSerializer(s.ModelSerializer[Open]):
    timetable = BoundedList(
        child=SessionSerializer(), max_length=opens.MOST_SESSIONS, required=False
    )

    class Meta:
        model = Open
        fields = [*opens.SETTINGS, "timetable"]

    def validate_timetable(self, lines: list[Any]) -> list[Any]:
        """A `PATCH` replaces it whole, so each line needs its times even then."""
        if not all({"starts_at", "ends_at"} <= line.keys() for line in lines):
            raise s.ValidationError("Each line needs starts_at and ends_at.")
        return lines


class NewOpenSerializer(OpenSettingsSerializer):
    club = s.SlugField(max_length=60)

    class Meta(OpenSettingsSerializer.Meta):
        fields = ["club", *OpenSettingsSerializer.Meta.fields]


class OpenSummarySerializer(s.ModelSerializer[Open]):
    club = s.CharField(source="club.slug")

    class Meta:
        model = Open
        fields = ["id", "club", "name"]


class OpenEventSerializer(TournamentSummarySerializer):
    side_event = s.BooleanField(source="is_side_event")

    class Meta(TournamentSummarySerializer.Meta):
        fields = [*TournamentSummarySerializer.Meta.fields, "side_event", "blitz_size"]


class OpenMatchSerializer(BoardSerializer):
    tournament = s.CharField(source="draw.tournament.pk")


class OwnEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField()
    tournament = s.CharField(source="tournament_id")


class RegistrantSerializer(s.Serializer[Any]):
    player = s.CharField()
    checked_in = s.BooleanField(source="is_here", help_text="For every event that asks for it.")
    entries = OwnEntrySerializer(many=True)


class OpenSerializer(s.Serializer[Programme]):
    id = s.IntegerField(source="open.pk")
    club = s.CharField(source="open.club.slug")
    name = s.CharField(source="open.name")
    description = s.CharField(source="open.description")
    tables = s.IntegerField(source="open.tables", allow_null=True)
    timetable = SessionSerializer(many=True)
    events = s.SerializerMethodField()
    registrations = RegistrantSerializer(source="registrants", many=True)
    in_play = OpenMatchSerializer(many=True, help_text="By table.")
    waiting = OpenMatchSerializer(many=True)
    free_tables = s.ListField(child=s.IntegerField())
    resumes_at = s.DateTimeField(allow_null=True, help_text="Set while no match is being called.")
    expected_finish = s.DateTimeField(allow_null=True)

    @extend_schema_field(OpenEventSerializer(many=True))
    def get_events(self, programme: Programme) -> Any:
        return [written(OpenEventSerializer, draw.tournament) for draw in programme.draws]


@extend_schema_view(get=extend_schema(parameters=[OpenApiParameter("club")]))
class Opens(generics.ListAPIView[Open]):
    """Opens, newest first. A director of a club can make one."""

    serializer_class = OpenSummarySerializer

    def get_queryset(self) -> Any:
        visible = Club.objects.visible_to(player_of(self.request))
        if slug := self.request.query_params.get("club"):
            visible = visible.filter(slug=slugify(slug))
        return Open.objects.filter(club__in=visible).select_related("club")

    @extend_schema(request=NewOpenSerializer, responses={201: OpenSerializer})
    def post(self, request: Request) -> Response:
        director, body = signed_in_player(request), validated(NewOpenSerializer, request.data)
        club = clubs.require_club(body.pop("club"), director)
        made = opens.save_open(director, Open(club=club), **body)
        return Response(OpenSerializer(Programme(made)).data, 201)


class OneOpen(APIView):
    """An open, with its events and what is being played. A director can change its settings."""

    @extend_schema(responses=OpenSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(written(OpenSerializer, Programme(opens.find_open(pk, player_of(request)))))

    @extend_schema(request=OpenSettingsSerializer, responses=OpenSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        director = signed_in_player(request)
        changes = OpenSettingsSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        opens.save_open(director, opens.find_open(pk, director), **changes.validated_data)
        return self.get(request, pk)
