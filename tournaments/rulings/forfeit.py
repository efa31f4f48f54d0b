from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from clubs.actions.fields import Flag
from tournaments.fields import Seated
from tournaments.models import Entry
from tournaments.notices.base import PairingNotice
from tournaments.notices.pairings import Forfeited
from tournaments.ruling import PairingRuling
from tournaments.services.forfeits import rule_forfeit
from tournaments.services.no_shows import withdraw_no_show, withdraws_no_show
from tournaments.services.reconciling import voided_reports


class BothForfeited(PairingNotice, kind="pairing.both_forfeited"):
    sentence = _("Both players forfeited %(pairing)s.")
    logged = True


class Forfeit(PairingRuling):
    """`player` loses without playing; with none named, both do. No rating moves.

    In a Swiss they are withdrawn as well, unless `stays_in` is true.
    """

    name = "forfeit"
    title = _("Forfeit")
    help = _("A walkover, which moves no rating.")
    position = 40
    usual_reason = _("Did not turn up")
    fields = {
        "player": Seated(_("Who forfeits"), required=False),
        "stays_in": Flag(
            _("They are here, and play the next round"),
            help=_("Otherwise they are withdrawn, and can come back in."),
            shown=lambda it: withdraws_no_show(it.subject),
        ),
    }

    def apply(self, player: Entry | None, stays_in: bool) -> Iterator[Notice]:
        pairing = self.subject
        self.consequences += voided_reports([pairing])
        for entry in pairing.sides:
            if not stays_in and player in (None, entry):
                withdraw_no_show(pairing, entry)
        rule_forfeit(pairing, player)
        if player is None:
            yield BothForfeited(**self.about, **self.signed)
        else:
            winner = pairing.players[1 - pairing.sides.index(player)]
            yield Forfeited(**self.about, **self.signed, winner=winner)
