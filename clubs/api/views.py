from typing import Any

from rest_framework import generics, serializers

from accounts.services import signed_in_player
from clubs import services
from clubs.models import Club


class ClubSerializer(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ["slug", "name", "description"]
        read_only_fields = ["slug"]


class Clubs(generics.ListCreateAPIView[Club]):
    """The site's clubs. Whoever makes one owns and directs it."""

    queryset = Club.objects.all()
    serializer_class = ClubSerializer

    def perform_create(self, serializer: Any) -> None:
        founder = signed_in_player(self.request)
        serializer.instance = services.create_club(founder, **serializer.validated_data)


class OneClub(generics.RetrieveAPIView[Club]):
    """A club."""

    queryset = Club.objects.all()
    serializer_class = ClubSerializer
    lookup_field = "slug"
