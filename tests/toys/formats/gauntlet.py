from dataclasses import dataclass

from tournaments.draws import Fixture, Flight, Format, Layout, Option, State, option
from tournaments.draws.settle import settle
from tournaments.draws.standings import records, table
from tournaments.draws.values import fixture_key


@dataclass(frozen=True, kw_only=True)
class Gauntlet(Format):
    key = "gauntlet"
    name = "Gauntlet"
    summary = "The top seed meets the next few."

    challengers: int = option(Option("Challengers", 3, bounds=(1, 9)))

    def lay_out(self, field, outcomes):
        holder, *others = field.entrants
        fixtures = []
        for index, other in enumerate(others[: self.challengers]):
            key = fixture_key(Flight.MAIN, 1, index)
            blank = Fixture(key, Flight.MAIN, 1, index, (holder, other), State.PENDING)
            fixtures.append(settle(blank, outcomes.get(key), field.left))
        ahead = dict.fromkeys(field.entrants, ())
        rows = table(records(field.entrants, fixtures), (), field, ahead=ahead)
        return Layout(tuple(fixtures), rows, all(each.state.is_settled for each in fixtures))
