from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from tournaments.notices.base import PairingNotice
from tournaments.ruling import FINISHED, RUNNING, Offer, PairingRuling
from tournaments.services import legs


class Undone(PairingNotice, kind="pairing.undone"):
    sentence = _("The result of %(pairing)s was entered by mistake, and is taken back.")
    logged = True


class Undo(PairingRuling):
    """Take back the last result that was entered for a pairing, so that it can be given again."""

    name = "undo"
    position = 15
    statuses = (RUNNING, FINISHED)
    needs_undecided = False
    needs_reason = False

    def obstacle(self) -> str:
        finished = self.finished_legs
        if self.subject.ruling or not finished or finished[-1].match.started_at or self.open_match:
            line = gettext("%(pairing)s has no result that was entered by hand.")
            return line % {"pairing": self.subject}
        if finished[-1].forfeit:
            return gettext("%(pairing)s was forfeited. Correct it.") % {"pairing": self.subject}
        return ""

    def offers(self) -> Iterator[Offer]:
        return iter(())  # The consoles have a button for it beside each of the latest results.

    def apply(self) -> Iterator[Notice]:
        legs.strike(self.finished_legs[-1], self.actor, self.reason or gettext("Entered wrongly"))
        yield Undone(**self.about, **self.signed)
