from typing import IO, Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.fields import PictureField
from accounts.authentication import require_full_token
from accounts.logos import club_logo_from
from accounts.services import player_of, require_player, signed_in_player
from clubs import services
from clubs.models import Application, Club, Membership
from common.api import validated
from common.links import share_url


class ClubSerializer(serializers.ModelSerializer[Club]):
    logo = PictureField(source="logo_id")

    class Meta:
        model = Club
        fields = ["slug", *services.SETTINGS, "logo"]
        read_only_fields = ["slug"]
        extra_kwargs = {"joining": {"help_text": "In a private club, `open` becomes `request`."}}

    def validate_logo(self, file: IO[bytes] | None) -> bytes | None:
        return club_logo_from(file) if file else None


class MemberSerializer(serializers.ModelSerializer[Membership]):
    id = serializers.IntegerField(source="player_id", read_only=True)
    player = serializers.CharField(read_only=True)
    guest = serializers.BooleanField(source="player.is_guest", read_only=True)
    role = serializers.ChoiceField(Membership.Role.values)

    class Meta:
        model = Membership
        fields = ["id", "player", "guest", "role"]


class ApplicationSerializer(serializers.ModelSerializer[Application]):
    id = serializers.IntegerField(source="player_id")
    player = serializers.CharField()

    class Meta:
        model = Application
        fields = ["id", "player", "invited"]


class NewMemberSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=80)
    invitation = serializers.CharField(
        max_length=40, default="", allow_blank=True, help_text="The code of the club's link"
    )


class ClubInvitationSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(help_text="The code that `members/` takes")
    url = serializers.URLField()


class JoiningSerializer(serializers.Serializer[Any]):
    member = serializers.BooleanField(help_text="False while the other side has yet to agree.")


class Clubs(generics.ListCreateAPIView[Club]):
    """The site's clubs. Whoever makes one owns and directs it."""

    serializer_class = ClubSerializer

    def get_queryset(self) -> Any:
        return Club.objects.visible_to(player_of(self.request))

    def perform_create(self, serializer: Any) -> None:
        founder = signed_in_player(self.request)
        logo = serializer.validated_data.pop("logo_id", None)
        serializer.instance = services.create_club(founder, **serializer.validated_data)
        if logo:
            services.set_logo(founder, serializer.instance, logo)


class OneClub(generics.RetrieveUpdateAPIView[Club]):
    """A club. A director can change its settings."""

    serializer_class = ClubSerializer
    http_method_names = ["get", "patch", "head", "options"]

    def get_object(self) -> Club:
        return services.require_club(self.kwargs["slug"], player_of(self.request))

    def perform_update(self, serializer: Any) -> None:
        director = signed_in_player(self.request)
        settings = dict(serializer.validated_data)
        if "logo_id" in settings:
            services.set_logo(director, serializer.instance, settings.pop("logo_id"))
        services.edit_club(director, serializer.instance, **settings)


class Members(generics.ListAPIView[Membership]):
    """Name yourself to join or to ask to. A director names a player to admit or invite them."""

    serializer_class = MemberSerializer
    queryset = Membership.objects.none()

    def get_queryset(self) -> Any:
        club = services.require_club(self.kwargs["slug"], player_of(self.request))
        return club.memberships.select_related("player").order_by("id")

    @extend_schema(request=NewMemberSerializer, responses=JoiningSerializer)
    def post(self, request: Request, slug: str) -> Response:
        actor = signed_in_player(request)
        asked = validated(NewMemberSerializer, request.data)
        club = services.find_joinable_club(slug, actor, asked["invitation"])
        player = require_player(asked["player"])
        if player == actor:
            joined = services.join(club, actor, asked["invitation"])
        else:
            joined = services.invite(actor, club, player)
        return Response({"member": joined is not None})


class Invitation(APIView):
    @extend_schema(responses=ClubInvitationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """For a director: the link that admits whoever holds it."""
        require_full_token(request.auth)  # The link lets people in, which is more than reading.
        club = services.require_directed(slug, signed_in_player(request))
        url = share_url(request, club.invitation_path)
        return Response({"invitation": club.invitation, "url": url})

    @extend_schema(request=None, responses=ClubInvitationSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Replace the link. The old one stops working."""
        director = signed_in_player(request)
        services.replace_invitation(director, services.require_directed(slug, director))
        return self.get(request, slug)


class OneMember(APIView):
    """The owner changes roles. A member leaves, or a director removes them or refuses a request."""

    @extend_schema(request=MemberSerializer, responses=MemberSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        owner = signed_in_player(request)
        club = services.require_club(slug, owner)
        player = services.require_member(club, pk)
        services.set_role(owner, club, player, validated(MemberSerializer, request.data)["role"])
        return Response(MemberSerializer(services.membership_of(club, player)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        actor = signed_in_player(request)
        if pk == actor.pk:
            services.leave(services.find_joinable_club(slug, actor), actor)
        else:
            club = services.require_club(slug, actor)
            services.remove(actor, club, services.require_member(club, pk))
        return Response(status=204)


class Applications(generics.ListAPIView[Application]):
    """For a director: requests to join, and invitations not yet taken up."""

    serializer_class = ApplicationSerializer
    queryset = Application.objects.none()

    def get_queryset(self) -> Any:
        club = services.require_directed(self.kwargs["slug"], signed_in_player(self.request))
        return club.applications.select_related("player")
