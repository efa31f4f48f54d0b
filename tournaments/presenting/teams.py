"""A team as its page shows it."""

from dataclasses import dataclass

from accounts.models import Player
from tournaments.models import Entry, LineUp
from tournaments.services import captains, line_ups

from .cards import Card
from .draw import Draw
from .layouts import individual_rows

_MATCHES_OFFERED = 12


@dataclass(frozen=True)
class Listed:
    person: Entry
    board: int | None
    """In the listed order. None for a reserve, and for anybody who cannot be fielded."""
    wins: int
    losses: int


@dataclass(frozen=True)
class LineUpSheet:
    """What a captain fills in: for one match, or with no card for the team's next."""

    card: Card | None
    is_handed_in: bool
    boards: list[Entry | None]


def listed(draw: Draw, team: Entry) -> list[Listed]:
    roster, size = draw.roster_of(team), draw.tournament.team_size
    fielded = [person for person in roster if person.plays][: size * draw.tournament.has_boards]
    records = {
        row.entry: (row.standing.wins, row.standing.losses) for row, __ in individual_rows(draw)
    }
    return [
        Listed(
            person,
            fielded.index(person) + 1 if person in fielded else None,
            *records.get(person, (0, 0)),
        )
        for person in sorted(roster, key=lambda person: not person.plays)
    ]


def line_up_sheets(draw: Draw, team: Entry, reader: Player | None) -> list[LineUpSheet]:
    """None for a reader who may not see them."""
    tournament = draw.tournament
    if tournament.finished_at or not (tournament.has_boards and team.is_in):
        return []
    playing = [person for person in draw.roster_of(team) if person.plays]
    if not playing or not captains.sees_line_ups(reader, team):
        return []
    handed_in = {each.pairing_id: each for each in team.line_ups.all()}

    def sheet(card: Card | None, line_up: LineUp | None) -> LineUpSheet:
        order = [draw.entries.get(pk) for pk in line_up.order] if line_up else playing
        size = tournament.team_size
        return LineUpSheet(card, line_up is not None, [*order, *[None] * size][:size])

    ids = line_ups.to_line_up(team).values_list("pk", flat=True)[:_MATCHES_OFFERED]
    cards = [draw.card(pk) for pk in ids if pk in draw.fixtures.by_id]
    standing = handed_in.get(None)
    sheets = [
        sheet(card, handed_in.get(card.id) or (None if n else standing))
        for n, card in enumerate(cards)
    ]
    return sheets or ([sheet(None, standing)] if _may_play_again(draw, team) else [])


def _may_play_again(draw: Draw, team: Entry) -> bool:
    if draw.is_preview:
        return True
    return any(row.still_in for row in draw.seen.layout.standings if row.entrant == team.pk)
