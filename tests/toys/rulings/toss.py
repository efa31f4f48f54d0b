from accounts.models import Player
from clubs.actions.fields import Number
from tournaments.fields import Seated
from tournaments.notices.base import PairingNotice
from tournaments.ruling import PairingRuling
from tournaments.services.forfeits import rule_forfeit


class Tossed(PairingNotice, kind="toy.tossed"):
    sentence = "%(unlucky)s lost %(pairing)s on %(throws)s throws of a coin."
    logged = True
    unlucky: Player
    throws: int


class Toss(PairingRuling):
    """Decide a pairing by a coin."""

    name = "toss"
    title = "Toss a coin"
    help = "For when the hall is closing."
    fields = {"loser": Seated("Who lost"), "throws": Number("Throws", most=5)}

    def apply(self, loser, throws):
        rule_forfeit(self.subject, loser)
        yield Tossed(**self.about, **self.signed, unlucky=loser.player, throws=throws)
