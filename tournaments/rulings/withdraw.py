from collections.abc import Iterator

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from activity.notices import Notice
from clubs import services as clubs
from common.errors import Conflict
from tournaments.models import Entry, Pairing
from tournaments.notices.events import Withdrew
from tournaments.ruling import (
    EntryRuling,
)
from tournaments.services import captains
from tournaments.services.leaving import take_out


class Withdraw(EntryRuling):
    """Take a player out of what is left, on their own word or a director's."""

    name = "withdraw"
    title = pgettext_lazy("from an event", "Withdraw")
    help = _("Out of every flight. Opponents still to come get a walkover.")
    position = 10
    usual_reason = _("Had to leave")

    def is_open_to_entrant(self) -> bool:
        entry = self.subject
        if entry.player == self.actor or captains.leads(self.actor, entry):
            return True
        visitors = (entry.team or entry).club
        return visitors is not None and clubs.directs(visitors, self.actor)

    def wording(self) -> tuple[StrOrPromise, StrOrPromise]:
        if self.subject.team_id:
            return self.title, _("Out of the team. Reserves take their boards, if there are any.")
        if self.tournament.spec.is_timed:
            return self.title, _("You keep your wins, and can come back in while there is time.")
        return super().wording()

    def obstacle(self) -> str:
        if self.subject.has_left:
            return gettext("%(name)s is already out.") % {"name": self.subject}
        return super().obstacle()

    def apply(self) -> Iterator[Notice]:
        entry = self.subject
        own = self.tournament.pairings.of(entry).values_list("pk", flat=True)
        playing = Pairing.objects.with_boards(own).filter(legs__match__status="playing")
        directs = entry.player != self.actor and clubs.directs(self.tournament.club, self.actor)
        if not directs and playing.exists():
            raise Conflict(_("Finish or resign your match first."))
        self.consequences += take_out(entry, Entry.Status.WITHDRAWN)
        yield Withdrew(subject=self.tournament, **self.signed, player=entry.player)
