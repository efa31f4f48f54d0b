"""An event's fees, payments and prizes, for its directors."""

from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from clubs import services as clubs
from common.bounds import BoundedList
from tournaments import services
from tournaments.models import Purse
from tournaments.models.prizes import MOST_PRIZES
from tournaments.presenting import Draw
from tournaments.presenting.prizes import PrizeSheet
from tournaments.services import prizes


def _percentages() -> BoundedList:
    each = s.DecimalField(5, 2, min_value=Decimal(), max_value=Decimal(100))
    return BoundedList(child=each, max_length=MOST_PRIZES, help_text="By place; 100 in all.")


def _money() -> s.DecimalField:
    return s.DecimalField(14, 2)


class PurseSerializer(s.ModelSerializer[Purse]):
    percentages = _percentages()
    side_pool_percentages = _percentages()

    class Meta:
        model = Purse
        fields = list(prizes.SETTINGS)


class PaymentSerializer(s.Serializer[Any]):
    entry = s.IntegerField(source="entry.pk")
    player = s.CharField(source="entry")
    paid = s.BooleanField()
    owes = _money()
    re_entries = s.IntegerField()
    side_pool = s.BooleanField()


class PrizeSerializer(s.Serializer[Any]):
    rank = s.IntegerField(help_text="Among those who can win from this pool.")
    player = s.CharField(source="entry", allow_null=True, help_text="Null until the end.")
    amount = _money()


class PoolSerializer(s.Serializer[Any]):
    total = _money()
    prizes = PrizeSerializer(many=True)


class PrizeSheetSerializer(s.Serializer[PrizeSheet]):
    settings = PurseSerializer(source="purse")
    payments = PaymentSerializer(source="lines", many=True)
    fees = _money()
    unpaid = _money()
    kept = _money()
    main = PoolSerializer()
    side_pool = PoolSerializer()


class Prizes(APIView):
    """Who has paid, and the prize sheet. Only directors can read it, or change its settings."""

    @extend_schema(responses=PrizeSheetSerializer)
    def get(self, request: Request, pk: str) -> Response:
        director = signed_in_player(request)
        tournament = services.find_tournament(pk, director)
        clubs.require_director(tournament.club, director)
        return Response(PrizeSheetSerializer(PrizeSheet(Draw(tournament))).data)

    @extend_schema(request=PurseSerializer, responses=PrizeSheetSerializer)
    def patch(self, request: Request, pk: str) -> Response:
        director = signed_in_player(request)
        changes = PurseSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        tournament = services.find_tournament(pk, director)
        prizes.save_purse(director, tournament, **changes.validated_data)
        return self.get(request, pk)
