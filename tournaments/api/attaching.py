from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from common.api import validated
from games.imports.queries import find_readable
from tournaments.services import attaching, find_pairing


class ImportToAttachSerializer(serializers.Serializer[Any]):
    match = serializers.SlugField(max_length=8, help_text="One of the caller's imports")


class PairingTranscript(APIView):
    @extend_schema(request=ImportToAttachSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Attach an import's moves. Before the result is in, they are handed in like a file."""
        me = signed_in_player(request)
        pairing, asked = find_pairing(pk, me), validated(ImportToAttachSerializer, request.data)
        attaching.attach_import(me, pairing, find_readable(asked["match"], me))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """For a director: take the moves off, and leave the result."""
        me = signed_in_player(request)
        attaching.remove_moves(me, find_pairing(pk, me))
        return Response(status=status.HTTP_204_NO_CONTENT)
