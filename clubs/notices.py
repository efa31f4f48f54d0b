from collections.abc import Iterable
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.categories import Category
from activity.notices import Bulletin, Notice
from clubs.models import Club, NewsPost


def membership_key(club: Club, player: Player) -> str:
    """A player's request or invitation and its answer take each other's place."""
    return f"club.{club.pk}.{player.pk}"


def ownership_key(club: Club) -> str:
    return f"club.{club.pk}.owner"


class MembershipNotice(Notice):
    subject: Club
    player: Player

    def readers(self) -> Iterable[Player]:
        return [self.player]

    def key(self) -> str:
        return membership_key(self.subject, self.player)


class AskedToJoin(MembershipNotice, kind="club.asked_to_join"):
    sentence = _("%(player)s asks to join %(subject)s.")

    def readers(self) -> Iterable[Player]:
        return self.subject.directors()

    def url(self) -> str:
        return reverse("clubs:members", args=[self.subject.slug])


class Invited(MembershipNotice, kind="club.invited"):
    sentence = _("%(subject)s invites you to join.")


class Admitted(MembershipNotice, kind="club.admitted"):
    sentence = _("You are now a member of %(subject)s.")


class MadeOwner(MembershipNotice, kind="club.made_owner"):
    sentence = _("You now own %(subject)s.")


class Refused(MembershipNotice, kind="club.refused"):
    sentence = _("%(subject)s has refused your request to join.")

    def url(self) -> str:
        return ""  # They may not be able to see the club.


class Removed(Refused, kind="club.removed"):
    sentence = _("A director has removed you from %(subject)s.")


class Banned(Refused, kind="club.banned"):
    sentence = _("A director has banned you from %(subject)s and its events.")


class BanLifted(Refused, kind="club.ban_lifted"):
    sentence = _("You are no longer banned from %(subject)s.")


class LostOwner(Notice, kind="club.lost_owner"):
    sentence = _("%(subject)s needs a new owner.")
    subject: Club

    def readers(self) -> Iterable[Player]:
        return Player.objects.filter(user__is_superuser=True, user__is_active=True)

    def key(self) -> str:
        return ownership_key(self.subject)

    def url(self) -> str:
        return reverse("clubs:ownerless")


class NewsPosted(Notice, kind="club.news"):
    subject: NewsPost
    category = Category.NEWS

    def readers(self) -> Iterable[Player]:
        members = Player.objects.filter(memberships__club=self.subject.club, user__is_active=True)
        return members.exclude(blocks__blocked=self.actor)

    def key(self) -> str:
        return self.subject.topic

    def describe(self) -> str:
        return f"{self.subject.club}: {self.subject.title}"

    def details(self) -> str:
        return self.subject.text


class NewsBulletin(Bulletin, kind="bulletin.club.news"):
    label = _("News that a director sends there")
    subject: NewsPost

    def describe(self) -> str:
        return f"{self.subject.club}: {self.subject.title}"

    def payload(self) -> dict[str, Any]:
        post = self.subject
        return {"club": post.club.slug, "post": post.pk, "title": post.title, "html": post.html}


class TestBulletin(Bulletin, kind="bulletin.test"):
    sentence = _("%(subject)s will post here.")
    subject: Club

    def payload(self) -> dict[str, Any]:
        return {"club": self.subject.slug}
