from dataclasses import dataclass

from ..bracket_format import BracketFormat
from ..format import Option, option
from ..graphs import Node, Tree
from ..values import Flight
from ..values import gettext_noop as _

THIRD_PLACE = Option(_("Match for third place"), False)


@dataclass(frozen=True, kw_only=True)
class Knockout(BracketFormat):
    key = term = "knockout"
    name = _("Knockout")
    summary = _(
        "In a [knockout] each loser is out. It is the quickest, but half the field plays only once."
    )
    position = 10

    third_place: bool = option(THIRD_PLACE)

    def lower_flights(self, main: Tree) -> list[Node]:
        if self.third_place and len(main.rounds) > 1:
            return Tree(Flight.THIRD_PLACE, [main.losers()[-2]]).nodes
        return []
