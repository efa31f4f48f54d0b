"""Who may know a player's real name, and whom a player follows."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import Connection, Follow, Player, Profile
from accounts.services import profile_of
from common.errors import Invalid
from moderation.services import either_blocks

MOST_FOLLOWED = 500


def real_name_of(player: Player, viewer: Player | None) -> str:
    """Empty if they gave none, or it is not for this viewer."""
    return real_names([player], viewer).get(player.pk, "") if profile_of(player).real_name else ""


def real_names(players: Iterable[Player], viewer: Player | None) -> dict[int, str]:
    """By player id, those that are public, or the viewer's own, or a fellow member's."""
    shown = Q(real_name_public=True)
    if viewer:
        clubs = viewer.memberships.values("club")
        shown |= Q(player=viewer) | Q(player__memberships__club__in=clubs)
    profiles = Profile.objects.filter(shown, player__in=players).exclude(real_name="")
    return dict(profiles.values_list("player", "real_name"))


def is_online(player: Player) -> bool:
    return presence.open_connections().filter(player=player).exists()


def followed_by(player: Player) -> QuerySet[Player]:
    """Each with `is_online`, and those who are first."""
    lately = Now() - presence.STALE_AFTER
    sockets = Connection.objects.filter(player=OuterRef("pk"), seen_at__gte=lately)
    followed = Player.objects.filter(followers__player=player, user__is_active=True)
    shown = followed.only("name", "key", "automated", "picture").annotate(is_online=Exists(sockets))
    return shown.order_by("-is_online", "search_key")


def follows(player: Player, other: Player) -> bool:
    return Follow.objects.filter(player=player, followed=other).exists()


def follow(player: Player, other: Player) -> None:
    if other == player or other.user_id is None:
        raise Invalid(_("You can follow only other people."))
    if either_blocks(player, other):
        raise Invalid(_("You cannot follow %(name)s.") % {"name": other})
    if player.follows.exclude(followed=other).count() >= MOST_FOLLOWED:
        raise Invalid(_("You can follow %(count)s players at most.") % {"count": MOST_FOLLOWED})
    Follow.objects.get_or_create(player=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    Follow.objects.filter(player=player, followed=other).delete()
