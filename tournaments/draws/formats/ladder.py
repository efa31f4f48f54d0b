from collections.abc import Mapping
from dataclasses import dataclass

from ..format import Format
from ..settle import settle
from ..standings import records
from ..values import Field, Fixture, Flight, Layout, Outcome, Standing, State, fixture_key
from ..values import gettext_noop as _

REACH = 3
"""How many rungs up a player can challenge."""


@dataclass(frozen=True, kw_only=True)
class Ladder(Format):
    """Each round is one challenge, the challenger first. A lone entrant joins at the foot.

    Nobody is in two challenges at once, so the order in which they end makes no difference.
    """

    key = "ladder"
    name = _("Ladder")
    summary = _("Challenge somebody above you, and if you win you swap places.")
    largest_field = 1024
    pairs_rounds = True
    is_standing = True
    pairing_name = _("Ladder match")

    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        rungs, fixtures = field.entrants, []
        for number, [(challenger, defender)] in enumerate(field.rounds, 1):
            if defender is None:
                rungs.append(rungs.pop(rungs.index(challenger)))
                continue
            key = fixture_key(Flight.MAIN, number, 0)
            blank = Fixture(key, Flight.MAIN, number, 0, (challenger, defender), State.PENDING)
            fixtures.append(fixture := settle(blank, outcomes.get(key), field.left))
            below, above = rungs.index(challenger), rungs.index(defender)
            # After a correction, the challenger may turn out to have been the higher already.
            if fixture.winner == challenger and below > above:
                rungs[above], rungs[below] = challenger, defender
        rungs.sort(key=lambda entrant: entrant in field.left)
        record = records(rungs, fixtures)
        rows = tuple(
            Standing(entrant, place, own.wins, own.losses, score=own.wins, played=own.played)
            for place, entrant in enumerate(rungs, 1)
            for own in [record[entrant]]
        )
        finished = self.closed and all(fixture.state.is_settled for fixture in fixtures)
        return Layout(tuple(fixtures), rows, finished)

    def latecomer_obstacle(self, field: Field, layout: Layout) -> str:
        return _("A newcomer to a ladder joins it, at the foot.")


class Challenges:
    """Who may challenge whom, as a ladder stands."""

    def __init__(self, field: Field, layout: Layout) -> None:
        self.rungs = [row.entrant for row in layout.standings if row.entrant not in field.left]
        self.open = {e: f for f in layout.fixtures if not f.state.is_settled for e in f.players}
        counted = (each for each in layout.fixtures if each.state != State.VOID)
        self._latest = {entrant: each.key for each in counted for entrant in each.players}
        self._rung = {entrant: number for number, entrant in enumerate(self.rungs)}

    def obstacle(self, challenger: int, defender: int) -> str:
        """An untranslated sentence about `%(challenger)s` and `%(defender)s`, or else nothing."""
        if challenger not in self._rung or defender not in self._rung:
            return _("Both players must be on the ladder.")
        if not 0 < self._rung[challenger] - self._rung[defender] <= REACH:
            return _("%(challenger)s can challenge only somebody up to three rungs above.")
        if challenger in self.open:
            return _("%(challenger)s already has a challenge to play.")
        if defender in self.open:
            return _("%(defender)s already has a challenge to play.")
        if self._latest.get(challenger, "none") == self._latest.get(defender):
            return _("%(challenger)s and %(defender)s have just met. One must play another first.")
        return ""
