from dataclasses import dataclass

from ..bracket_format import BracketFormat
from ..format import Option, option
from ..graphs import LoserOf, Node, Tree, WinnerOf
from ..values import Flight
from ..values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class DoubleElimination(BracketFormat):
    key = "double_elimination"
    term = "double-elimination"
    name = _("Double elimination")
    summary = _("In [double elimination](double-elimination) a player is out after two losses.")
    position = 30
    names_flights = True

    replay_final: bool = option(Option(_("Replay the final if the unbeaten player loses it"), True))

    def lower_flights(self, main: Tree) -> list[Node]:
        second = Tree(Flight.SECOND, main.losers())
        final = Node(Flight.FINAL, 1, 0, (main.winner, second.winner))
        replay = Node(Flight.FINAL, 2, 0, (WinnerOf(final.key), LoserOf(final.key)), final.key)
        return [*second.nodes, final, replay] if self.replay_final else [*second.nodes, final]
