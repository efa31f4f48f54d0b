from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework import serializers as s
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import countries, services
from accounts.api.fields import PictureField
from accounts.models import Player, Profile
from common.api import validated
from players import people
from ratings.api.views import PlayerSerializer
from ratings.queries import rating_of


class PlayerProfileSerializer(PlayerSerializer):
    real_name = s.CharField(allow_blank=True, help_text="Empty unless the caller may see it")
    country = s.CharField(allow_blank=True, help_text="Two letters, as in ISO 3166")
    about = s.CharField(allow_blank=True)
    picture = PictureField(source="player.picture_id")
    online = s.BooleanField()


class ProfileSerializer(s.ModelSerializer[Profile]):
    picture = PictureField(source="player.picture_id")

    class Meta:
        model = Profile
        fields = ["real_name", "real_name_public", "country", "about", "picture"]


class ProfileChangeSerializer(ProfileSerializer):
    picture = PictureField()

    def validate_country(self, code: str) -> str:
        return s.ChoiceField(countries.choices()).run_validation(code.upper()) if code else ""


class FollowedSerializer(s.Serializer[Player]):
    name = s.CharField()
    online = s.BooleanField(source="is_online")


class OnePlayer(APIView):
    @extend_schema(responses=PlayerProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player or a bot, with their rating on the site and what they say about themselves."""
        player = services.require_player(name)
        rating, profile = rating_of(player), services.profile_of(player)
        person: Any = {
            "player": player,
            **{
                field: getattr(rating, field) for field in ("value", "experience", "is_provisional")
            },
            "real_name": people.real_name_of(player, services.player_of(request)),
            "country": profile.country,
            "about": profile.about,
            "online": people.is_online(player),
        }
        return Response(PlayerProfileSerializer(person, context={"request": request}).data)


class OwnProfile(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        """What the caller says about themselves."""
        profile = services.profile_of(services.signed_in_player(request))
        return Response(ProfileSerializer(profile, context={"request": request}).data)

    @extend_schema(request=ProfileChangeSerializer, responses=ProfileSerializer)
    def patch(self, request: Request) -> Response:
        """Change some of it."""
        changes = validated(ProfileChangeSerializer, request.data)
        services.edit_profile(services.signed_in_player(request), **changes)
        return self.get(request)


class Following(generics.ListAPIView[Player]):
    """The players whom the caller follows, those who are online first."""

    permission_classes = [IsAuthenticated]
    queryset = Player.objects.none()
    serializer_class = FollowedSerializer

    def get_queryset(self) -> Any:
        return people.followed_by(services.signed_in_player(self.request))


class Follow(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, name: str) -> Response:
        """Follow a player."""
        people.follow(services.signed_in_player(request), services.require_player(name))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Stop following them."""
        people.unfollow(services.signed_in_player(request), services.require_player(name))
        return Response(status=status.HTTP_204_NO_CONTENT)
