from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework import serializers as s

from accounts.services import player_of, signed_in_player
from activity.models import Fact
from club_records import lists
from club_records.forms import ListForm
from club_records.log import log_of
from club_records.models import Claim
from clubs import services as clubs
from ratings.models import Rating


class ClaimSerializer(s.ModelSerializer[Claim]):
    guest = s.CharField()
    player = s.CharField()

    class Meta:
        model = Claim
        fields = ["id", "guest", "player"]


class Claims(generics.ListAPIView[Claim]):
    """For a director: players who say that they are one of the club's guests."""

    serializer_class = ClaimSerializer
    queryset = Claim.objects.none()

    def get_queryset(self) -> Any:
        director = signed_in_player(self.request)
        club = clubs.require_directed(self.kwargs["slug"], director)
        return club.claims.select_related("guest", "player")


class ClubRatingSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="player.pk")
    name = s.CharField(source="player.name")
    guest = s.BooleanField(source="player.is_guest")
    rank = s.IntegerField(allow_null=True, help_text="Null until they play or bring a rating.")
    rating = s.FloatField(
        source="value", allow_null=True, help_text="Null `on` a day before their imported rating's."
    )
    experience = s.IntegerField()
    provisional = s.BooleanField(source="is_provisional")
    change = s.FloatField(help_text="Over the last month.")
    won = s.IntegerField()
    lost = s.IntegerField()
    last_played = s.DateField(allow_null=True)
    active = s.BooleanField(source="is_active", help_text="False after a year without a match.")
    member = s.BooleanField(source="is_member")


@extend_schema(
    parameters=[
        OpenApiParameter(
            "on", OpenApiTypes.DATE, description="As it stood at the end of this day."
        ),
        OpenApiParameter("former", bool, description="With those who have left."),
    ]
)
class ClubRatings(generics.ListAPIView[Rating]):
    """The club's own rating list: every member, best first."""

    serializer_class = ClubRatingSerializer
    queryset = Rating.objects.none()

    def get_queryset(self) -> Any:
        club = clubs.require_club(self.kwargs["slug"], player_of(self.request))
        form = ListForm(self.request.query_params)
        if not form.is_valid():
            raise s.ValidationError({"on": list(map(str, form.errors["on"]))})
        rows = lists.rating_list(club, form.cleaned_data["on"])
        return lists.ranked(rows, inactive=True, former=form.cleaned_data["former"])


class ClubLogLineSerializer(s.Serializer[Fact]):
    kind = s.CharField()
    text = s.CharField(source="notice.describe")
    reason = s.CharField(source="notice.text")
    author = s.CharField(source="actor", allow_null=True)
    at = s.DateTimeField()


class ClubLog(generics.ListAPIView[Fact]):
    """For members: who did what to the club's record and why, latest first."""

    serializer_class = ClubLogLineSerializer
    queryset = Fact.objects.none()

    def get_queryset(self) -> Any:
        me = player_of(self.request)
        return log_of(clubs.require_club(self.kwargs["slug"], me), me)
