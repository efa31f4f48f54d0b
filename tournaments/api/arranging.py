"""A pairing's thread and match file, and how its arranging stands."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from club_records.imports.running import decoded
from clubs import services as clubs
from common.api import validated
from tournaments import services
from tournaments.models import Effort, ThreadMessage
from tournaments.presenting import Draw, card_of
from tournaments.presenting.arranging import Arrangement, Party, Step, arrangements
from tournaments.services.arranging import thread

from .serializers import PairingSerializer


class ThreadMessageSerializer(s.Serializer[ThreadMessage]):
    id = s.IntegerField(read_only=True)
    author = s.CharField(read_only=True)
    text = s.CharField(max_length=thread.LONGEST_MESSAGE)
    at = s.DateTimeField(read_only=True)


class Messages(generics.ListAPIView[ThreadMessage]):
    """A pairing's thread, oldest first, for its two players and the club's directors."""

    serializer_class = ThreadMessageSerializer
    queryset = ThreadMessage.objects.none()

    def get_queryset(self) -> Any:
        reader = signed_in_player(self.request)
        return thread.messages_for(reader, services.find_pairing(self.kwargs["pk"], reader))

    @extend_schema(responses={201: ThreadMessageSerializer})
    def post(self, request: Request, pk: int) -> Response:
        author = signed_in_player(request)
        pairing = services.find_pairing(pk, author)
        written = thread.write(author, pairing, **validated(ThreadMessageSerializer, request.data))
        return Response(ThreadMessageSerializer(written).data, 201)


class MatchFileSerializer(s.Serializer[Any]):
    file = s.CharField(help_text="A match file, in base64.")
    me = s.CharField(max_length=200, default="", allow_blank=True, help_text="Your name in it.")


class HandIn(APIView):
    """Report the result of a match played elsewhere, by its file. The opponent confirms it."""

    @extend_schema(request=MatchFileSerializer, responses=PairingSerializer)
    def post(self, request: Request, pk: int) -> Response:
        player = signed_in_player(request)
        pairing, body = (
            services.find_pairing(pk, player),
            validated(MatchFileSerializer, request.data),
        )
        services.hand_in(player, pairing, decoded("".join(body["file"].split())), body["me"])
        return Response(PairingSerializer(card_of(services.find_pairing(pk, player))).data)


class PartySerializer(s.Serializer[Party]):
    player = s.CharField(source="side")
    times = s.ListField(child=s.DateTimeField(), help_text="Those that they offer now.")
    efforts = s.ListField(child=s.ChoiceField(Effort.Kind.values))
    tried = s.BooleanField(source="has_tried", help_text="As the rule at the deadline has it.")


class ArrangementFieldsSerializer(s.Serializer[Arrangement]):
    tournament = s.CharField(source="card.draw.tournament.pk")
    tournament_name = s.CharField(source="card.draw.tournament.name")
    next_step = s.ChoiceField([step.value for step in Step], source="step", allow_null=True)
    sides = s.SerializerMethodField()

    @extend_schema_field(PartySerializer(many=True))
    def get_sides(self, arrangement: Arrangement) -> Any:
        parties: Any = arrangement.parties
        return PartySerializer(many=True).to_representation(parties)


class ArrangementSerializer(PairingSerializer, ArrangementFieldsSerializer):
    """A pairing, with what only its players and the directors may see."""

    def to_representation(self, arrangement: Any) -> Any:
        pairing = PairingSerializer().to_representation(arrangement.card)
        return pairing | ArrangementFieldsSerializer().to_representation(arrangement)


class ArrangementList(generics.ListAPIView[Any]):
    """`get_queryset` gives cards, of which only a page's worth are looked into."""

    serializer_class = ArrangementSerializer

    def paginate_queryset(self, queryset: Any) -> Any:
        return arrangements(
            super().paginate_queryset(queryset) or (), signed_in_player(self.request)
        )


class OneArrangement(APIView):
    """The times on offer in a pairing, and what each player has done to arrange it."""

    @extend_schema(responses=ArrangementSerializer)
    def get(self, request: Request, pk: int) -> Response:
        reader = signed_in_player(request)
        pairing = services.find_pairing(pk, reader)
        thread.require_party(pairing, reader)
        [arrangement] = arrangements([card_of(pairing)], reader)
        return Response(ArrangementSerializer().to_representation(arrangement))


class EventArrangements(ArrangementList):
    """For a director: every pairing that can be played now, and how its arranging stands."""

    def get_queryset(self) -> Any:
        director = signed_in_player(self.request)
        tournament = services.find_tournament(self.kwargs["pk"], director)
        clubs.require_director(tournament.club, director)
        draw = Draw(tournament)
        return [] if draw.is_preview else draw.cards_for(draw.live)
