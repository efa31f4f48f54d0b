from collections.abc import Mapping, Set
from dataclasses import dataclass

from .. import all_play_all
from ..format import Format, option
from ..standings import final_table, no_shows, records, table
from ..values import Field, Fixture, Layout, Outcome, State, Vacancy
from ..values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class RoundRobin(Format):
    key = "round_robin"
    term = "round-robin"
    name = _("Round robin")
    summary = _(
        "In a [round robin](round-robin) everybody plays everybody, so it suits a small field."
    )
    position = 60
    useful_tie_breaks = all_play_all.TIE_BREAKS
    shares_deadline = True
    has_plain_table = True
    has_fixed_pairs = True
    shows_crosstables = True

    double_round: bool = option(all_play_all.DOUBLE_ROUND)

    def lay_out(self, field: Field, outcomes: Mapping[str, Outcome]) -> Layout:
        rounds = all_play_all.schedule(field.entrants, double=self.double_round)
        fixtures = all_play_all.fixtures(field, outcomes, rounds, any_order=self.any_order)
        struck = all_play_all.strike_early_leavers(field, fixtures)
        record = records(field.entrants, fixtures, self.win_marks)
        absent = no_shows(record, field)
        ahead = {e: (e in field.disqualified, e in struck, e in absent) for e in record}
        rows = table(record, self.tie_breaks, field, ahead=ahead)
        finished = all(fixture.state.is_settled for fixture in fixtures)
        return Layout(tuple(fixtures), final_table(rows, field) if finished else rows, finished)

    def fixtures_of(
        self, field: Field, outcomes: Mapping[str, Outcome], entrants: Set[int]
    ) -> list[Fixture]:
        own = all_play_all.fixtures_of(field, outcomes, entrants, double=self.double_round)
        for fixture in own if self.calls_in_turn() else ():
            if fixture.state == State.READY:  # Its opponent may have an earlier match to play.
                fixture.state = State.PENDING
        return own

    def calls_in_turn(self) -> bool:
        return not self.any_order

    def vacancy(self, layout: Layout, leaver: int, begun: Set[str]) -> Vacancy:
        return Vacancy.PASSED_OVER
