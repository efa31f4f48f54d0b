from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.utils.text import slugify
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.languages import in_language_of
from accounts.models import Player
from accounts.services import find_player, player_of, signed_in_player
from activity.models import Fact
from club_records.api.imports import Import
from clubs import services as clubs
from clubs.models import Club
from common.api import AnyAccept, validated, written
from tournaments import services
from tournaments.fields import add_named, team_fields, team_named
from tournaments.models import Tournament
from tournaments.presenting import Draw, card_of, exports
from tournaments.services import opens, rosters
from tournaments.services.entries import ManyEntries

from . import serializers as s


@extend_schema_view(
    get=extend_schema(parameters=[OpenApiParameter("club"), OpenApiParameter("status")])
)
class Tournaments(generics.ListAPIView[Tournament]):
    """Tournaments, newest first. A director of a club can make one."""

    serializer_class = s.TournamentSummarySerializer

    def get_queryset(self) -> Any:
        found = Tournament.objects.visible_to(player_of(self.request)).select_related("club")
        for name, column in (("club", "club__slug"), ("status", "status")):
            if value := self.request.query_params.get(name):
                found = found.filter(**{column: slugify(value)})
        return found.order_by("-created_at")

    @extend_schema(request=s.NewTournamentSerializer, responses={201: s.TournamentSerializer})
    def post(self, request: Request) -> Response:
        director = signed_in_player(request)
        settings = validated(s.NewTournamentSerializer, request.data)
        club = clubs.require_club(settings.pop("club"), director)
        open_ = opens.find_open(settings.pop("open"), director) if "open" in settings else None
        tournament = opens.create_event(director, club, open_, **settings)
        return Response(s.TournamentSerializer(tournament).data, 201)


class OneTournament(APIView):
    """A tournament with its entries, pairings and standings. A director can change its settings."""

    @extend_schema(responses=s.TournamentSerializer)
    def get(self, request: Request, pk: str) -> Response:
        return Response(
            s.TournamentSerializer(services.find_tournament(pk, player_of(request))).data
        )

    @extend_schema(request=s.TournamentSettingsSerializer, responses=s.TournamentSerializer)
    def patch(self, request: Request, pk: str) -> Response:
        director = signed_in_player(request)
        tournament = services.find_tournament(pk, director)
        changes = s.TournamentSettingsSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        services.edit_tournament(director, tournament, **changes.validated_data)
        return self.get(request, pk)


class Entries(APIView):
    """A director enters anybody, checked in. Others may name only themselves.

    Or it is a `team`. Whoever enters one is its captain and invites the rest, unless they direct.
    """

    @extend_schema(request=s.NewEntrySerializer, responses={201: s.EntrySerializer})
    def post(self, request: Request, pk: str) -> Response:
        actor = signed_in_player(request)
        tournament = services.find_tournament(pk, actor)
        who = validated(s.NewEntrySerializer, request.data)
        oneself = "guest" not in who and find_player(who.get("player", "")) == actor
        if "team" in who or (who and who.keys() <= team_fields().keys()):
            with transaction.atomic():
                team = team_named(actor, tournament.club, who)
                entry = rosters.enter_team(actor, tournament, team)
        elif oneself and not clubs.directs(tournament.club, actor):
            entry = services.enter(actor, tournament)
        else:
            entry = add_named(actor, tournament, who.get("player", ""), who.get("guest", ""))
        return Response(s.EntrySerializer(entry).data, 201)


class ImportEntrants(Import):
    __doc__ = Import.__doc__
    kind = "entrants"

    def destination(self, director: Player, **address: str) -> tuple[Club, ManyEntries]:
        tournament = services.find_tournament(address["pk"], director)
        return tournament.club, ManyEntries(tournament)


class OnePairing(APIView):
    """A pairing."""

    @extend_schema(responses=s.PairingSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(
            written(s.PairingSerializer, card_of(services.find_pairing(pk, player_of(request))))
        )


class Log(generics.ListAPIView[Fact]):
    """Rulings with their reasons, and announcements, newest first."""

    serializer_class = s.LogLineSerializer
    queryset = Fact.objects.none()

    def get_queryset(self) -> Any:
        tournament = services.find_tournament(self.kwargs["pk"], player_of(self.request))
        return tournament.log


class Spreadsheet(APIView):
    """Standings or results as CSV."""

    content_negotiation_class = AnyAccept
    sheet = ""

    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, pk: str) -> HttpResponse:
        tournament = services.find_tournament(pk, player_of(request))
        write = exports.standings_csv if self.sheet == "standings" else exports.results_csv
        name = f"{slugify(tournament.name) or pk}-{self.sheet}.csv"
        with in_language_of(None):
            content = write(Draw(tournament))
        return HttpResponse(
            content,
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )
