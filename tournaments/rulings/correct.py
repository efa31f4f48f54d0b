from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from clubs.actions.fields import Number, Score
from common.errors import Invalid
from games import services as games
from tournaments.fields import Seated
from tournaments.models import Entry, Leg, Pairing
from tournaments.notices.pairings import DecisionNotice
from tournaments.ruling import FINISHED, RUNNING, PairingRuling
from tournaments.services.access import side_in
from tournaments.services.arrangements import only
from tournaments.services.forfeits import lift_ruling
from tournaments.services.reports import Statement, record, statement_of, with_reported_score
from tournaments.services.state import snapshot


class Corrected(DecisionNotice, kind="pairing.corrected"):
    sentence = _("%(pairing)s was corrected: %(winner)s won.")
    logged = True


class MatchNumber(Number):
    def in_form(self, name: str, action: Any) -> dict[str, forms.Field]:
        played = len(action.finished_legs)
        return {name: self.choice(range(1, played + 1))} if played > 1 else {}


class Correct(PairingRuling):
    """Replace a result, a forfeit or a void. In a series, `number` says which match.

    Without a score, the same winner keeps the one that they had. A match between teams goes
    to the winner that is named, whatever its boards say.
    """

    name = "correct"
    title = _("Correct the result")
    help = _("The draw and the ratings follow.")
    position = 10
    statuses = (RUNNING, FINISHED)
    usual_reason = _("Entered wrongly")
    needs_undecided = False
    fields = {
        "winner": Seated(_("Winner")),
        "score": Score(
            _("Loser's points (optional)"), shown=lambda it: not it.subject.is_team_match
        ),
        "number": MatchNumber(_("Match of the series"), required=False, most=25),
    }

    def obstacle(self) -> str:
        if not (self.subject.is_settled or self.finished_legs):
            return gettext("%(pairing)s has no result to correct.") % {"pairing": self.subject}
        return super().obstacle()

    def apply(self, winner: Entry, score: list[int] | None, number: int | None) -> Iterator[Notice]:
        pairing, finished = self.subject, self.finished_legs
        if pairing.is_team_match:
            if score or number:
                raise Invalid(_("A team’s score counts its boards. Correct a board to change it."))
            yield from self._award(winner)
            return
        stated = statement_of(pairing, winner, score)
        if number and number > len(finished):
            raise Invalid(_("This pairing has no finished match %(number)s.") % {"number": number})
        if not finished:
            record(pairing, with_reported_score(pairing, stated), self.actor)
        elif not self._revise(finished[(number or 0) - 1], stated) and not pairing.ruling:
            return
        lift_ruling(pairing)
        yield Corrected(**self.about, **self.signed, winner=winner.player)

    def _award(self, winner: Entry) -> Iterator[Notice]:
        """It takes a ruling only if the boards do not give the match to that team."""
        pairing = self.subject
        if pairing.winner == winner and not pairing.ruling:
            return
        lift_ruling(pairing)
        by_boards = snapshot(self.tournament).outcomes.get(pairing.key)
        if not (by_boards and by_boards.winner == winner.pk):
            only(pairing).update(ruling=Pairing.Ruling.ADVANCE, ruled_for=side_in(pairing, winner))
        yield Corrected(**self.about, **self.signed, winner=winner.player)

    def _revise(self, leg: Leg, stated: Statement) -> bool:
        """Give a match another result, and say if it was another."""
        if leg.winner is not None and not leg.forfeit:
            standing = Statement(leg.winner, leg.score)
            stated = stated.completed_by(standing)
            if stated == standing:
                return False
        winner = leg.match.players[stated.winner]
        games.record_result(
            leg.match, winner, score=stated.score, author=self.actor, reason=self.reason
        )
        leg.confirmed_by = []
        leg.save(update_fields=["confirmed_by"])
        return True
