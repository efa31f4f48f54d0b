"""The caller's own fixtures, free hours and calendar."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import signed_in_player
from common.api import validated
from common.bounds import BoundedList
from common.links import share_url
from ratings.api.views import PlayerSerializer
from ratings.queries import rating_of
from tournaments.presenting.arranging import unplayed_cards
from tournaments.services.arranging import availability

from .arranging import ArrangementList


class MeSerializer(PlayerSerializer):
    calendar = s.URLField(required=False, help_text="Their own feed, which needs no login.")


class Me(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Whose token or login this is."""
        me = signed_in_player(request)
        calendar = share_url(request, availability.calendar_path(me))
        return Response({**PlayerSerializer(rating_of(me)).data, "calendar": calendar})


class ResetCalendar(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=None, responses=MeSerializer)
    def post(self, request: Request) -> Response:
        """Give the caller's calendar feed a new address. The old one stops working."""
        availability.reset_calendar(signed_in_player(request))
        return Me().get(request)


class MyFixtures(ArrangementList):
    """The caller's unplayed pairings whose opponent is known, the most pressing first."""

    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> Any:
        return unplayed_cards(signed_in_player(self.request))


class AvailabilitySerializer(s.Serializer[Any]):
    time_zone = s.CharField(max_length=64, required=False, allow_blank=True)
    free_hours = BoundedList(
        child=s.IntegerField(min_value=0, max_value=availability.HOURS_A_WEEK - 1),
        max_length=availability.HOURS_A_WEEK,
        required=False,
        help_text="Hours of the week in that zone. 0 begins at midnight on Monday morning.",
    )


class MyAvailability(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=AvailabilitySerializer)
    def get(self, request: Request) -> Response:
        """The caller's time zone, and when they are usually free. Their opponents see both."""
        own = availability.availability_of(signed_in_player(request))
        return Response(AvailabilitySerializer(own).data)

    @extend_schema(request=AvailabilitySerializer, responses=AvailabilitySerializer)
    def patch(self, request: Request) -> Response:
        """Change either."""
        me = signed_in_player(request)
        own = availability.availability_of(me)
        before = {"time_zone": own.time_zone or "UTC", "free_hours": own.free_hours}
        changes: dict[str, Any] = before | validated(AvailabilitySerializer, request.data)
        availability.set_availability(me, **changes)
        return self.get(request)
