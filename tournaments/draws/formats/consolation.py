from dataclasses import dataclass

from ..bracket_format import BracketFormat
from ..format import Option, option
from ..graphs import FirstLoserFrom, Node, Tree
from ..values import Flight
from ..values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class Consolation(BracketFormat):
    key = term = "consolation"
    name = _("Main and consolation")
    summary = _(
        "Those who lose in the main [flight] play on in a [consolation]. "
        "This is the usual club night."
    )
    position = 20
    names_flights = True

    progressive: bool = option(
        Option(
            _("Progressive consolation"),
            True,
            _("Later losers join later rounds. Otherwise only first-match losers play in it."),
        )
    )
    last_chance: bool = option(
        Option(_("Last chance"), False, _("A third knockout for those who are out of both."))
    )

    def lower_flights(self, main: Tree) -> list[Node]:
        # A flight's runner-up has a prize, and joins no lower flight.
        if len(main.rounds) < 2:
            return []
        if self.progressive:
            second = Tree(Flight.CONSOLATION, main.losers()[:-1])
            out_of_both = second.losers()[:-1]
        else:
            second = Tree(Flight.CONSOLATION, [[FirstLoserFrom(n.key) for n in main.rounds[0]]])
            out_of_both = second.losers()[:-1] + main.losers(unless_first=True)[1:-1]
        if not (self.last_chance and out_of_both):
            return second.nodes
        third = Tree(Flight.LAST_CHANCE, sorted(out_of_both, key=len, reverse=True))
        return second.nodes + third.nodes
