from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from common.errors import Conflict
from tournaments.draws import Fixture
from tournaments.fields import Entrant, Newcomer
from tournaments.models import Entry
from tournaments.notices.base import EntryNotice
from tournaments.ruling import EventRuling
from tournaments.services.rosters import Newcomers, admit
from tournaments.services.state import store_field


class JoinedLate(EntryNotice, kind="entry.joined_late"):
    logged = True
    opponents: list[Player]

    def describe(self) -> str:
        if self.opponents:
            return gettext("%(player)s came late and plays %(opponents)s.") % self.words()
        return gettext("%(player)s joins from the next round.") % self.words()


class AddLatecomer(EventRuling):
    """Put somebody into a bye (`opponent`'s, or the best one for it), or into a running Swiss."""

    name = "latecomers"
    title = _("Add a latecomer")
    help = _("They take a bye's empty seat, or else join the next round.")
    position = 30
    usual_reason = _("Arrived late")
    fields = {
        "newcomer": Newcomer(_("Name")),
        "opponent": Entrant(_("Into the bye of"), required=False, among=lambda it: it.byes()),
    }

    def byes(self) -> dict[Entry, Fixture]:
        """By who has each, the best for a latecomer first."""
        seen = self.seen
        byes = seen.spec.open_byes(seen.field, seen.layout, seen.begun)
        entries = self.tournament.entries.with_players().in_bulk([bye.players[0] for bye in byes])
        return {entries[bye.players[0]]: bye for bye in byes}

    def obstacle(self) -> str:
        obstacle = self.seen.spec.latecomer_obstacle(self.seen.field, self.seen.layout)
        return obstacle and gettext(obstacle)

    def apply(self, newcomer: Newcomers, opponent: Entry | None) -> Iterator[Notice]:
        byes = self.byes()
        if opponent and opponent not in byes:
            raise Conflict(_("%(name)s has no bye to fill.") % {"name": opponent})
        opponent = opponent or next(iter(byes), None)
        entry, bye = (
            admit(self.actor, self.tournament, newcomer),
            byes[opponent] if opponent else None,
        )
        store_field(self.seen, self.seen.spec.with_latecomer(self.seen.field, entry.pk, bye))
        opponents = [opponent.player] if opponent else []
        yield JoinedLate(
            subject=self.tournament, **self.signed, player=newcomer.player, opponents=opponents
        )
