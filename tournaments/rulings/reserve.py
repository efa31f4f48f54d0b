from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from activity.notices import Notice
from clubs import services as clubs
from common.errors import Conflict
from tournaments.draws import State
from tournaments.fields import Entrant
from tournaments.models import Entry
from tournaments.notices.base import PairingNotice
from tournaments.ruling import FINISHED, RUNNING, PairingRuling
from tournaments.services import boards, captains


class ReserveFielded(PairingNotice, kind="pairing.reserve"):
    sentence = _("%(reserve)s plays board %(board)s for %(team)s.")
    logged = True
    reserve: Player
    team: Player
    board: int


class FieldReserve(PairingRuling):
    """Put `player`, who is on no other board, on a board that has not begun or is empty.

    A captain can do this for their own team until the match is decided or its deadline passes.
    """

    name = "reserve"
    title = _("Bring in a reserve")
    help = _("They take their team’s seat at this board.")
    position = 35
    statuses = (RUNNING, FINISHED)
    needs_reason = False
    fields = {"player": Entrant(_("Reserve"), among=lambda it: it.reserves())}

    @property
    def own_teams(self) -> list[Entry]:
        match = self.subject.team_match
        return [
            team for team in (match.sides if match else ()) if captains.manages(self.actor, team)
        ]

    def reserves(self) -> list[Entry]:
        return [each for team in self.own_teams for each in boards.reserves_for(self.subject, team)]

    def is_open_to_entrant(self) -> bool:
        return bool(self.own_teams)

    def obstacle(self) -> str:
        board, match = self.subject, self.subject.team_match
        if match is None:
            return gettext("Only a board of a match between teams takes a reserve.")
        if boards.has_begun(board):
            return gettext("%(pairing)s has already begun.") % {"pairing": board}
        is_late = (
            match.is_settled or board.is_past_deadline or board.board > self.tournament.team_size
        )
        if board.state == State.VOID or (
            is_late and not clubs.directs(self.tournament.club, self.actor)
        ):
            return gettext("It is too late to bring a reserve into %(pairing)s.") % {
                "pairing": match
            }
        return "" if self.reserves() else gettext("There is no reserve to bring in.")

    def apply(self, player: Entry) -> Iterator[Notice]:
        board, match = self.subject, self.subject.team_match
        if player not in self.reserves():
            raise Conflict(_("%(name)s is not a reserve whom you can bring in.") % {"name": player})
        assert match and player.team
        boards.reseat(board, match.sides.index(player.team), player, self.actor)
        yield ReserveFielded(
            subject=self.tournament,
            pairing=board.pk,
            players=[*board.players, player.player],
            **self.signed,
            reserve=player.player,
            team=player.team.player,
            board=board.board,
        )
