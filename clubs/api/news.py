from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers

from accounts.services import player_of, signed_in_player
from clubs import services
from clubs.models import NewsPost
from clubs.services import news


class NewsPostSerializer(serializers.ModelSerializer[NewsPost]):
    author = serializers.CharField(read_only=True, allow_null=True)
    html = serializers.CharField(read_only=True, help_text="The Markdown of `text`, rendered.")

    class Meta:
        model = NewsPost
        fields = ["id", "title", "text", "html", "author", "created_at", "edited_at"]
        read_only_fields = ["created_at", "edited_at"]


class NewPostSerializer(NewsPostSerializer):
    tell_members = serializers.BooleanField(default=False, write_only=True)
    to_webhooks = serializers.BooleanField(
        default=False, write_only=True, help_text="Also to the club's chat groups and webhooks."
    )

    class Meta(NewsPostSerializer.Meta):
        fields = [*NewsPostSerializer.Meta.fields, "tell_members", "to_webhooks"]


class News(generics.ListCreateAPIView[NewsPost]):
    """A club's news, the latest first. A director posts."""

    serializer_class = NewPostSerializer
    queryset = NewsPost.objects.none()

    def get_queryset(self) -> Any:
        club = services.require_club(self.kwargs["slug"], player_of(self.request))
        return club.news.select_related("author")

    def perform_create(self, serializer: Any) -> None:
        director = signed_in_player(self.request)
        club = services.require_club(self.kwargs["slug"], director)
        serializer.instance = news.post_news(director, club, **serializer.validated_data)


@extend_schema(methods=["DELETE"], responses={204: None})
class OnePost(generics.RetrieveUpdateDestroyAPIView[NewsPost]):
    """A post, which any of the club's directors can change or delete."""

    serializer_class = NewsPostSerializer
    queryset = NewsPost.objects.none()
    http_method_names = ["get", "patch", "delete", "head", "options"]

    def get_object(self) -> NewsPost:
        club = services.require_club(self.kwargs["slug"], player_of(self.request))
        return news.find_post(club, self.kwargs["pk"])

    def perform_update(self, serializer: Any) -> None:
        director = signed_in_player(self.request)
        news.edit_post(director, serializer.instance, **serializer.validated_data)

    def perform_destroy(self, instance: NewsPost) -> None:
        news.delete_post(signed_in_player(self.request), instance)
