"""What the owner of an import can do with it."""

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Forbidden
from games.models import Match


def set_private(owner: Player, match: Match, private: bool) -> None:
    require_owner(owner, match)
    Match.objects.filter(pk=match.pk).update(private=private)


def delete_import(owner: Player, match: Match) -> None:
    require_owner(owner, match)
    match.delete()


def require_owner(owner: Player, match: Match) -> None:
    if not owner.imports.filter(pk=match.pk).exists():
        raise Forbidden(_("Only whoever imported a match can change it."))
