"""Tables in which all play all, with each result where its two players' lines cross."""

from collections import defaultdict
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.draws import Fixture, State
from tournaments.services import leagues

from . import layouts
from .cards import Card
from .draw import Draw

LARGEST = 24


@dataclass(frozen=True)
class Cell:
    url: str
    text: str
    look: str
    """`won`, `lost`, `drawn`, `live` or nothing."""
    label: str


@dataclass(frozen=True)
class Line:
    row: layouts.Row
    zone: str
    """`up`, `down`, `through` or nothing."""
    cells: list[list[Cell] | None]
    """None on the diagonal."""


@dataclass(frozen=True)
class Crosstable:
    table: layouts.Table
    lines: list[Line]

    @property
    def zones(self) -> set[str]:
        return {line.zone for line in self.lines if line.zone}


def has_crosstables(draw: Draw) -> bool:
    if not (draw.seen.spec.shows_crosstables and draw.fixtures.all):
        return False
    return len((draw.seen.layout.groups or [draw.seen.layout.standings])[0]) <= LARGEST


def crosstables(draw: Draw) -> list[Crosstable]:
    if not has_crosstables(draw):
        return []
    met = defaultdict(list)
    for fixtures in draw.fixtures.by_round.values():
        for fixture in fixtures:
            met[frozenset(fixture.players)].append(fixture)
    layout, found = draw.seen.layout, []
    top, bottom = (layout.prize_places, 0) if layout.groups else leagues.zones(draw.tournament)
    for table in layouts.group_tables(draw) or [layouts.table_of(draw, "", layout.standings)]:
        ids = [row.entry.pk for row in table.rows]
        zones = ["through" if layout.groups else "up"] * top
        zones = [*zones, *[""] * (len(ids) - top - bottom), *["down"] * bottom]
        lines = [
            Line(
                row,
                zone,
                [
                    None if pk == own else [_cell(draw, f, own) for f in met[frozenset((own, pk))]]
                    for pk in ids
                ],
            )
            for row, own, zone in zip(table.rows, ids, zones, strict=False)
        ]
        found.append(Crosstable(table, lines))
    return found


def _cell(draw: Draw, fixture: Fixture, entrant: int) -> Cell:
    card, side = Card(draw, fixture), fixture.seats.index(entrant)
    own, other = card.sides[side], card.sides[1 - side]
    url = reverse("tournaments:pairing", args=[card.id]) if card.id else ""
    score = f"{own.score}–{other.score}" if own.score and other.score else ""
    label = ", ".join(filter(None, [f"{own} – {other}", score, card.note or card.stage]))
    if not fixture.counts or fixture.state == State.VOID:
        return Cell(url, "–", "", label)
    if fixture.is_drawn:
        return Cell(url, score, "drawn", label)
    if own.won or own.lost:
        label += f", {_('won') if own.won else _('lost')}"
        return Cell(url, score or ("✓" if own.won else "✗"), "won" if own.won else "lost", label)
    is_on = card.status == "playing" or (card.is_live and not card.by_agreement)
    return Cell(url, score or ("●" if is_on else "·"), "live" if is_on else "", label)
