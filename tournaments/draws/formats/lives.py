from dataclasses import dataclass

from ..format import Option, option
from ..round_format import RoundFormat
from ..standings import Record
from ..values import Field, Layout, Standing
from ..values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class Lives(RoundFormat):
    key = term = "lives"
    name = _("Swiss with lives")
    summary = _("Rounds are paired as in a Swiss, until only one player has any [lives] left.")
    position = 50

    lives: int = option(Option(_("Lives"), 2, bounds=(2, 4)))

    def rounds_after(self, number: int) -> None:
        return None

    def is_out(self, record: Record) -> bool:
        return record.losses >= self.lives

    def precedence(self, record: Record, *, active: bool, no_show: bool) -> tuple[int, ...]:
        """Those who are still in by their losses, and then the others by when they went out."""
        last_round = record.meetings[-1].round if record.meetings else 0
        return (not active, no_show, record.losses if active else -last_round)

    def pairing_score(self, row: Standing) -> int:
        return -row.losses

    def eliminates(self, flight: str) -> bool:
        return True

    def latecomer_obstacle(self, field: Field, layout: Layout) -> str:
        if len(field.rounds) > 1:
            return _("After round one, a latecomer would have more lives than is fair.")
        return ""

    def rounds_to_pair(self, field: Field, layout: Layout) -> int:
        # In each round, half of those with a given number of losses lose again.
        alive = [0.0] * self.lives
        for row in layout.standings:
            if row.still_in:
                alive[row.losses] += 1
        rounds = 0 if layout.round_due else -1
        while sum(alive) > 1:
            alive = [(own + above) / 2 for own, above in zip(alive, [0, *alive], strict=False)]
            rounds += 1
        return max(rounds, 0)
