from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from common.api import validated
from games.api.serializers import OpenChallengeSerializer
from games.engine.state import MAX_LENGTH
from players import quick_pairing


class QuickTermsSerializer(s.Serializer[Any]):
    length = s.IntegerField(min_value=1, max_value=MAX_LENGTH)
    clock = s.ChoiceField(quick_pairing.CLOCKS)


class Pair(APIView):
    @extend_schema(request=QuickTermsSerializer, responses=OpenChallengeSerializer)
    def post(self, request: Request) -> Response:
        """Ask for a rated match against somebody of a near rating. Until then, `match` is null."""
        terms = quick_pairing.Terms(**validated(QuickTermsSerializer, request.data))
        offer = quick_pairing.pair(signed_in_player(request), terms)
        return Response(OpenChallengeSerializer(offer).data)


class LookAgain(APIView):
    @extend_schema(
        operation_id="quick_pairing_look_again", request=None, responses=OpenChallengeSerializer
    )
    def post(self, request: Request, id: str) -> Response:
        """Look again, further from the caller's rating. Send it every few seconds while waiting."""
        offer = quick_pairing.look_again(signed_in_player(request), id)
        return Response(OpenChallengeSerializer(offer).data)
