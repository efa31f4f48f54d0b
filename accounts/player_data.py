from collections.abc import Iterator
from typing import Any

from django.forms import model_to_dict
from django.utils.translation import gettext as _

from accounts import services
from accounts.models import Connection, Follow, Player, Preferences, Profile, User
from accounts.registry import PlayerData, Relation
from common import live
from common.errors import Conflict


class AccountData(PlayerData):
    relations = [
        Relation(Preferences, "player", erased=True, merged=False),
        Relation(Profile, "player", erased=True, merged=False),
        Relation(
            Follow, "player", erased=True, merged=False, export=("following", "followed__name")
        ),
        Relation(Follow, "followed", erased=True, merged=False),
        Relation(Connection, "player", erased=False, merged=False),
    ]

    def export(self, player: Player) -> dict[str, Any]:
        assert player.user
        return {
            "name": player.name,
            "email": player.user.email,
            "bot": player.automated,
            "language": player.language or player.browser_language,
            "joined": player.user.date_joined,
            "preferences": services.preferences_of(player),
            "profile": model_to_dict(services.profile_of(player), exclude=["player"]),
        }

    def export_files(self, player: Player) -> Iterator[tuple[str, bytes]]:
        if player.picture:
            yield "picture.webp", bytes(player.picture.webp)

    def merge(self, source: Player, target: Player) -> None:
        # A visitor's open pages connect afresh, as the account.
        live.publish(f"visitor.{source.pk}", {"type": "recheck"})

    def check_erase(self, player: Player) -> None:
        others = User.objects.filter(is_active=True, is_superuser=True).exclude(player=player)
        if player.user and player.user.is_superuser and not others.exists():
            raise Conflict(_("You are the only administrator. Make somebody else one first."))

    def erase(self, player: Player, name: str) -> None:
        services.set_picture(player, None)
        if player.user and name != player.name:
            services.hold_name(name)
        if user := player.user:
            services.recheck_sockets(user.pk)
            player.user = None
            user.delete()
