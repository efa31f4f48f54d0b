from typing import Any

from rest_framework import generics
from rest_framework import serializers as s

from accounts.services import signed_in_player
from club_records.models import Claim
from clubs import services as clubs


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
