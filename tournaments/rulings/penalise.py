from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from clubs.actions.fields import Number
from tournaments.fields import Seated
from tournaments.models import Entry
from tournaments.ruling import (
    PairingRuling,
)
from tournaments.services.forfeits import give_head_start


class Penalise(PairingRuling):
    """Give a late player's opponent a head start. More than half the length is the match."""

    name = "penalty"
    title = _("Penalty points")
    help = _("The opponent starts ahead. More than half the length loses the match.")
    position = 70
    usual_reason = _("Late")
    needs_unbegun = True
    covers_boards = True
    fields = {
        "player": Seated(_("Who was late")),
        "points": Number(_("Points"), most=25, initial=1),
    }

    def apply(self, player: Entry, points: int) -> Iterator[Notice]:
        return give_head_start(self.subject, player, points, self.actor, self.reason)
