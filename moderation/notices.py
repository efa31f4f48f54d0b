from collections.abc import Iterable

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice


def moderators_over(subject: Player) -> QuerySet[Player]:
    """Who reads a complaint about this player."""
    return Player.objects.filter(user__is_staff=True, user__is_active=True).exclude(pk=subject.pk)


class Reported(Notice, kind="player.reported"):
    sentence = _("%(player)s has been reported.")
    player: Player

    def readers(self) -> Iterable[Player]:
        return moderators_over(self.player)

    def key(self) -> str:
        return f"report.{self.player.pk}"

    def url(self) -> str:
        return reverse("moderation:complaints")
