from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice, PersonalNotice
from tournaments.models import Tournament


class MatchReported(Notice, kind="fair_play.match_reported"):
    sentence = _("%(subject)s: somebody has reported %(player)s over a match.")
    subject: Tournament
    player: Player

    def readers(self) -> Iterable[Player]:
        return self.subject.club.directors().exclude(pk=self.player.pk)

    def key(self) -> str:
        return f"{self.subject.topic}.reported.{self.player.pk}"

    def url(self) -> str:
        return reverse("fair_play:event", args=[self.subject.pk])


class RatingNotice(PersonalNotice):
    def key(self) -> str:
        return "struck"

    def url(self) -> str:
        return self.to.get_absolute_url()


class WinsStruck(RatingNotice, kind="fair_play.wins_struck"):
    sentence = _("A moderator has struck wins of yours off the ratings: %(text)s")


class PointsReturned(RatingNotice, kind="fair_play.points_returned"):
    sentence = _("A match that you lost was struck off the ratings, and you have your points back.")


class StrikeLifted(RatingNotice, kind="fair_play.strike_lifted"):
    sentence = _("A match of yours that was struck off the ratings counts again.")
