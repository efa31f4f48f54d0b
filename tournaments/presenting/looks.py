"""Pairings as HTML, by way of plain values, so that each look is rendered only once."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from common.fragments import fragment

from .cards import Card
from .layouts import describe_terms


class SeatLook(NamedTuple):
    entry_id: int | None
    name: str
    seed: int | None
    score: str
    won: bool
    lost: bool
    has_left: bool


class Look(NamedTuple):
    """All that is shown of a pairing, already in the reader's language."""

    id: int | None
    is_live: bool
    number: str
    stage: str
    note: str
    own_terms: str
    seats: tuple[SeatLook, ...]


def bracket_box(card: Card, x: int, y: int) -> SafeString:
    look, seeded = _look(card, card.stage), bool(card.draw.seed_of)
    return fragment("tournaments/_box.html", look=look, x=x, y=y, seeded=seeded)


def fixture_line(card: Card, staged: bool = False) -> SafeString:
    stage = card.stage if staged or card.group else ""
    if card.is_team_match:
        boards = tuple(_look(board, board.board_name) for board in card.boards)
        return fragment("tournaments/_team_line.html", look=_look(card, stage), boards=boards)
    return fragment("tournaments/_line.html", look=_look(card, stage))


def board_line(card: Card) -> SafeString:
    return fragment("tournaments/_line.html", look=_look(card, card.board_name))


def _look(card: Card, stage: str) -> Look:
    seats = tuple(
        SeatLook(
            side.entry.pk if side.entry else None,
            str(side),
            side.seed,
            side.score,
            side.won,
            side.lost,
            bool(side.entry and side.entry.has_left),
        )
        for side in card.sides
    )
    own_terms = describe_terms(card.terms) if card.has_own_terms else ""
    return Look(card.id, card.is_live, card.number, stage, card.note, own_terms, seats)
