from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from tournaments.notices.events import BackIn
from tournaments.ruling import (
    FINISHED,
    RUNNING,
    EntryRuling,
)
from tournaments.services import boards, captains
from tournaments.services.no_shows import put_back
from tournaments.services.state import snapshot, store_field


class Reinstate(EntryRuling):
    """Undo a withdrawal or a disqualification. A Swiss no-show can do this for themselves.

    In a Swiss they take the empty seat of this round's bye. Rounds missed earn nothing.
    """

    name = "reinstate"
    title = _("Put back in")
    help = _("They play on from where the draw allows.")
    position = 20
    statuses = (RUNNING, FINISHED)

    def is_open_to_entrant(self) -> bool:
        entry = self.subject
        is_own = entry.player == self.actor or captains.leads(self.actor, entry)
        return is_own and bool(entry.missed_round) and self.tournament.is_running

    def obstacle(self) -> str:
        if not self.subject.has_left:
            return gettext("%(name)s has not left.") % {"name": self.subject}
        team = self.subject.team
        if team and self.tournament.doubles and len(boards.available(team)) > 1:
            return gettext("%(team)s already has two players.") % {"team": team}
        return super().obstacle()

    def apply(self) -> Iterator[Notice]:
        put_back(self.subject)
        if self.subject.team:
            captains.see_to_captain(self.subject.team, self.actor)
        else:
            back = snapshot(self.tournament, self.entries_touched())
            store_field(back, back.spec.with_return(back.field, back.layout, self.subject.pk))
        yield BackIn(subject=self.tournament, **self.signed, player=self.subject.player)
