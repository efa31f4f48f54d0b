from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from common.errors import Conflict
from tournaments.models import Entry
from tournaments.notices.events import Withdrew
from tournaments.ruling import (
    EntryRuling,
)
from tournaments.services.leaving import take_out


class Withdraw(EntryRuling):
    """Take a player out of what is left, on their own word or a director's."""

    name = "withdraw"
    title = _("Withdraw")
    help = _("Out of every flight. Opponents still to come get a walkover.")
    position = 10
    usual_reason = _("Had to leave")

    def is_open_to_entrant(self) -> bool:
        return self.subject.player == self.actor

    def obstacle(self) -> str:
        if self.subject.has_left:
            return gettext("%(name)s is already out.") % {"name": self.subject}
        return super().obstacle()

    def apply(self) -> Iterator[Notice]:
        entry = self.subject
        playing = self.tournament.pairings.of(entry).filter(legs__match__status="playing")
        if self.is_open_to_entrant() and playing.exists():
            raise Conflict(_("Finish or resign your match first."))
        self.consequences += take_out(entry, Entry.Status.WITHDRAWN)
        yield Withdrew(subject=self.tournament, **self.signed, player=entry.player)
