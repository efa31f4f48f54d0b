from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from tournaments.draws import State
from tournaments.fields import Seated
from tournaments.models import Entry, Pairing
from tournaments.notices.pairings import DecisionNotice
from tournaments.ruling import FINISHED, RUNNING, PairingRuling


class Advanced(DecisionNotice, kind="pairing.advanced"):
    sentence = _("%(winner)s goes on from %(pairing)s by ruling.")
    logged = True


class Advance(PairingRuling):
    """Send a player on in a knockout, leaving the match's result and the ratings as they are."""

    name = "advance"
    title = _("Rule on who goes on")
    help = _("The match's result and the ratings stay as they are.")
    position = 30
    statuses = (RUNNING, FINISHED)
    fields = {"player": Seated(_("Goes on"))}

    def obstacle(self) -> str:
        if self.subject.is_knockout and self.subject.state == State.PLAYED:
            return ""
        return gettext("Only a knockout match that was played can be overruled.")

    def apply(self, player: Entry) -> Iterator[Notice]:
        pairing = self.subject
        pairing.ruling, pairing.ruled_for = Pairing.Ruling.ADVANCE, pairing.sides.index(player)
        pairing.save()
        yield Advanced(**self.about, **self.signed, winner=player.player)
