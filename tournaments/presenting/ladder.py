"""A ladder as one reader sees it."""

from dataclasses import dataclass

from tournaments.draws import Standing
from tournaments.draws.formats.ladder import Challenges
from tournaments.models import Entry

from .cards import Card
from .draw import Draw


@dataclass(frozen=True)
class Rung:
    entry: Entry
    standing: Standing
    challenge: Card | None
    """The one that they have to play."""
    opponent: Entry | None
    is_in_reach: bool
    """Whether the challenger in question can challenge them now."""


def rungs(draw: Draw, challenger: Entry | None = None) -> list[Rung]:
    seen, found = draw.seen, []
    rules = Challenges(seen.field, seen.layout)
    takes_challenges = draw.tournament.is_running and not draw.tournament.is_closed
    for row in seen.layout.standings[: len(rules.rungs)]:
        fixture = rules.open.get(row.entrant)
        other = fixture and next(each for each in fixture.players if each != row.entrant)
        in_reach = (
            challenger and takes_challenges and not rules.obstacle(challenger.pk, row.entrant)
        )
        card = Card(draw, fixture) if fixture else None
        found.append(
            Rung(draw.entries[row.entrant], row, card, draw.entries.get(other or 0), bool(in_reach))
        )
    return found
