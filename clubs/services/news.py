"""A club's news, which its directors write."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs.models import Club, NewsPost
from clubs.notices import NewsBulletin, NewsPosted
from common.errors import NotFound
from common.limits import Limit
from common.text import visible_text
from moderation.services import require_voice

from .access import require_director

POSTS = Limit("news", 20, 3600)


def find_post(club: Club, pk: int) -> NewsPost:
    if post := club.news.select_related("author").filter(pk=pk).first():
        return post
    raise NotFound(_("There is no such post."))


@transaction.atomic
def post_news(
    director: Player,
    club: Club,
    title: str,
    text: str,
    *,
    tell_members: bool = False,
    to_webhooks: bool = False,
) -> NewsPost:
    require_director(club, director)
    require_voice(director)
    POSTS.count(director.pk)
    post = club.news.create(author=director, title=visible_text(title), text=text)
    if tell_members:
        activity.record(NewsPosted(subject=post, actor=director))
    if to_webhooks:
        activity.post(NewsBulletin(subject=post), club.webhooks.all())
    return post


def edit_post(director: Player, post: NewsPost, **changes: str) -> None:
    """Nobody is told again, but a mail that has yet to go has the new words."""
    require_director(post.club, director)
    require_voice(director)
    post.title = visible_text(changes.get("title", post.title))
    post.text, post.edited_at = changes.get("text", post.text), timezone.now()
    post.save(update_fields=["title", "text", "edited_at"])


@transaction.atomic
def delete_post(director: Player, post: NewsPost) -> None:
    require_director(post.club, director)
    activity.retract(post.topic)
    post.delete()
