from typing import Any

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.services import require_player, signed_in_player, signed_in_user
from clubs import services as clubs
from common.api import AnyAccept, validated
from common.errors import Invalid, NotFound
from fair_play import banning, complaints, reviews, striking
from fair_play.api import serializers
from fair_play.views.reviews import match_files
from tournaments.models import Tournament
from tournaments.services import find_tournament


class EventReview(generics.ListAPIView[Any]):
    """For its directors: each player's matches in the event, beside their usual play."""

    queryset = Tournament.objects.none()
    serializer_class = serializers.ReviewSerializer

    def get_queryset(self) -> Any:
        me = signed_in_player(self.request)
        return reviews.review_event(me, find_tournament(self.kwargs["pk"], me))


class MatchFiles(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: str) -> StreamingHttpResponse:
        """For its directors: a `.mat` file of every finished match that has moves."""
        return match_files(request, pk)


class EventComplaints(generics.ListAPIView[Any]):
    """For its directors: the open complaints about its matches."""

    queryset = Tournament.objects.none()
    serializer_class = serializers.MatchComplaintSerializer

    def get_queryset(self) -> Any:
        me = signed_in_player(self.request)
        return complaints.complaints_in(me, find_tournament(self.kwargs["pk"], me))


class CloseComplaint(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: str, id: int) -> Response:
        """Take it off the directors' list. The moderators keep theirs."""
        me = signed_in_player(request)
        complaints.close_complaint(me, find_tournament(pk, me), id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Complain(APIView):
    @extend_schema(request=serializers.NewComplaintSerializer, responses={204: None})
    def post(self, request: Request, name: str) -> Response:
        """Report a player to the moderators, and with `match` to that event's directors too."""
        me, subject = signed_in_player(request), require_player(name)
        asked, match = validated(serializers.NewComplaintSerializer, request.data), None
        if named := asked.get("match"):
            match = complaints.matches_to_report(me, subject, named).filter(pk=named).first()
            if match is None:
                raise Invalid(
                    _("That is not a match that %(name)s played in an event.") % {"name": subject}
                )
        complaints.complain(me, subject, asked["text"], match=match)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayerReview(APIView):
    @extend_schema(
        parameters=[serializers.LatestSerializer], responses=serializers.ReviewSerializer
    )
    def get(self, request: Request, name: str) -> Response:
        """For moderators: a player's latest matches, beside their earlier ones."""
        latest = validated(serializers.LatestSerializer, request.query_params)["latest"]
        review = reviews.review_player(signed_in_user(request), require_player(name), latest)
        if review is None:
            raise NotFound(_("That player has no analysed matches."))
        return Response(serializers.ReviewSerializer(review).data)


class StrikeWins(APIView):
    @extend_schema(request=serializers.StrikeSerializer, responses=serializers.StruckSerializer)
    def post(self, request: Request, name: str) -> Response:
        """For moderators: take a player's wins off the rating lists. It needs `confirm`."""
        moderator, asked = (
            signed_in_user(request),
            validated(serializers.StrikeSerializer, request.data),
        )
        return Response({"matches": striking.strike_wins(moderator, require_player(name), **asked)})

    @extend_schema(responses={200: serializers.StruckSerializer})
    def delete(self, request: Request, name: str) -> Response:
        """Put them back."""
        restored = striking.restore_wins(signed_in_user(request), require_player(name))
        return Response({"matches": restored})


class Bans(generics.ListAPIView[Player]):
    """For its directors: who is banned from a club."""

    queryset = Player.objects.none()
    serializer_class = serializers.BanSerializer

    def get_queryset(self) -> Any:
        me = signed_in_player(self.request)
        return banning.banned_from(clubs.require_directed(self.kwargs["slug"], me))

    @extend_schema(request=serializers.BanSerializer, responses={201: serializers.BanSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Ban somebody, whether or not they are a member."""
        me = signed_in_player(request)
        club = clubs.require_directed(slug, me)
        player = require_player(validated(serializers.BanSerializer, request.data)["name"])
        banning.ban(me, club, player)
        return Response({"player": player.name}, status.HTTP_201_CREATED)


class OneBan(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, name: str) -> Response:
        """Lift it."""
        me = signed_in_player(request)
        clubs.lift_ban(me, clubs.require_directed(slug, me), require_player(name))
        return Response(status=status.HTTP_204_NO_CONTENT)
