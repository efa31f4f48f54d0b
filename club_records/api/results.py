from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import player_of, signed_in_player
from club_records.results import friendlies
from club_records.results.reading import ClubResult, find_result, stored_results, waiting_reports
from clubs import services as clubs
from clubs.actions.fields import Score
from common.api import validated
from games.engine.state import MAX_LENGTH
from games.models import Result


class ClubResultSerializer(s.Serializer[ClubResult]):
    id = s.CharField(help_text="Once it is confirmed, this is its match's id too.")
    confirmed = s.BooleanField(help_text="Until then it moves no rating.")
    winner = s.CharField(allow_null=True, help_text="Null if it is void.")
    loser = s.CharField(allow_null=True)
    length = s.IntegerField()
    score = s.ListField(child=s.IntegerField(), allow_null=True, help_text="The winner's first.")
    played_on = s.DateField()
    event = s.CharField()
    void = s.BooleanField()
    version = s.CharField()


class NewClubResultSerializer(s.Serializer[Any]):
    winner = s.CharField(max_length=80, help_text="The name of a member or a guest.")
    loser = s.CharField(max_length=80)
    length = s.IntegerField(min_value=1, max_value=MAX_LENGTH)
    score = Score().in_api("score")["score"]
    played_on = s.DateField(required=False, allow_null=True, help_text="Today, if not given.")


class _Listed:
    """The reports that wait and then the stored results, to be paged as one list."""

    def __init__(self, slug: str, request: Request) -> None:
        self.club = clubs.require_club(slug, me := player_of(request))
        self.waiting = waiting_reports(self.club, me)
        self.stored = stored_results(self.club, me).filter(void=False)

    def __getitem__(self, part: slice) -> list[ClubResult]:
        start, stop = (max(0, each - len(self.waiting)) for each in (part.start, part.stop))
        stored = (ClubResult.of_result(self.club, each) for each in self.stored[start:stop])
        return [*self.waiting[part], *stored]


class ClubResults(generics.ListAPIView[Result]):
    """The club's results, latest first, without the void ones.

    Before them come those that wait to be confirmed, for their players and for directors.
    """

    serializer_class = ClubResultSerializer  # type: ignore[assignment]
    queryset = Result.objects.none()

    def get_queryset(self) -> Any:
        return _Listed(self.kwargs["slug"], self.request)

    @extend_schema(request=NewClubResultSerializer, responses={201: ClubResultSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Record a friendly. A director's counts at once, and a player's once it is confirmed."""
        actor = signed_in_player(request)
        club = clubs.require_club(slug, actor)
        clubs.require_membership(club, actor)
        body = validated(NewClubResultSerializer, request.data)
        body |= {side: friendlies.member_named(club, body[side]) for side in ("winner", "loser")}
        return Response(ClubResultSerializer(friendlies.record(actor, club, **body)).data, 201)


class OneClubResult(APIView):
    @extend_schema(responses=ClubResultSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """One of a club's results."""
        return Response(ClubResultSerializer(find_result(pk, player_of(request))).data)
