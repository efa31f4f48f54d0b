from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import without_name
from accounts.registry import PlayerData, Relation
from clubs.models import Application, Membership, NewsPost, Removal
from clubs.services import report_lost_owner
from clubs.services.members import drop_application
from common.errors import Conflict


class ClubData(PlayerData):
    relations = [
        Relation(
            Membership,
            "player",
            erased=True,
            merged=False,
            export=("clubs", "club__name", "role", "known_as", "email", "joined_at"),
        ),
        Relation(Application, "player", erased=True, merged=False),
        Relation(NewsPost, "author", erased=False, export=("news", "club__name", "title", "text")),
        Relation(Removal, "player", erased=True, merged=False),
    ]

    def merge(self, source: Player, target: Player) -> None:
        """The target becomes the member that a guest was, still known by that name in lists."""
        for old in source.memberships.all():
            drop_application(old.club, target)
            new, __ = old.club.memberships.get_or_create(player=target)
            new.known_as, new.email = new.known_as or source.name, new.email or old.email
            new.save(update_fields=["known_as", "email"])

    def check_erase(self, player: Player) -> None:
        for owned in player.memberships.filter(role=Membership.Role.OWNER):
            others = owned.club.memberships.exclude(player=player)
            if others.filter(player__user__is_active=True).exists():
                raise Conflict(_("Hand %(club)s to another member first.") % {"club": owned.club})

    def erase(self, player: Player, name: str) -> None:
        report_lost_owner(player)
        for application in player.applications.all():
            drop_application(application.club, player)
        near = Q(club__in=player.memberships.values("club")) | Q(author=player)
        for post in NewsPost.objects.filter(near):
            title, text = (
                without_name(each, name, player.name) for each in (post.title, post.text)
            )
            if (title, text) != (post.title, post.text):
                NewsPost.objects.filter(pk=post.pk).update(title=title[:120], text=text)
