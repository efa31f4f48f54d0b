from dataclasses import dataclass, replace
from typing import Self

from ..format import Option, option
from ..round_format import RoundFormat
from ..values import Field, Fixture, Layout
from ..values import gettext_noop as _


@dataclass(frozen=True, kw_only=True)
class Swiss(RoundFormat):
    key = term = "swiss"
    name = _("Swiss")
    summary = _(
        "In a [Swiss](swiss) everybody plays every round, against somebody with the same record."
    )
    position = 40

    rounds: int | None = option(
        Option(
            _("Rounds"),
            None,
            _("Leave empty for as many as it takes to have one unbeaten player."),
            bounds=(1, 50),
            changes_in_play=True,
        )
    )

    def fault(self, field: Field | None) -> str:
        if field and (self.rounds is None or self.rounds < len(field.rounds)):
            return _("There must be at least as many rounds as are already paired.")
        return ""

    def at_the_start(self, entrants: int) -> Self:
        return replace(self, rounds=self.rounds or max(1, (entrants - 1).bit_length()))

    def rounds_after(self, number: int) -> int:
        return max(0, (self.rounds or 0) - number)

    def holds_up_next_round(self, fixture: Fixture, field: Field) -> bool:
        """A match that is put off holds up only the final result."""
        return fixture.key not in field.put_off

    def rounds_to_pair(self, field: Field, layout: Layout) -> int:
        return self.rounds_after(len(field.rounds))
