"""What happens on a ladder."""

from django.utils.translation import gettext_lazy as _

from .arranging import ArrangingNotice
from .base import EntryNotice, PairingNotice


class Challenged(ArrangingNotice, kind="ladder.challenged"):
    sentence = _("%(pairing)s is to be played by %(time)s.")
    told_as = _("you have a challenge against %(opponent)s. Agree a time, and play by %(time)s.")


class ChallengeTakenBack(PairingNotice, kind="ladder.challenge_taken_back"):
    sentence = _("%(actor)s has taken back their challenge.")


class JoinedLadder(EntryNotice, kind="ladder.joined"):
    sentence = _("%(player)s joined at the foot.")
    told_as = _("%(actor)s has put you on the ladder.")
    logged = True
