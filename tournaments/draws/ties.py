"""The ties that a play-off could settle."""

from collections.abc import Iterator
from typing import NamedTuple

from .values import Field, Layout, Vacancy


class Tie(NamedTuple):
    group: int
    """From 1; 0 in an event that has one table."""
    place: int
    entrants: tuple[int, ...]
    is_settled: bool
    is_for_a_prize: bool


def ties(field: Field, layout: Layout) -> Iterator[Tie]:
    """Those in each table whose matches are all over."""
    unfinished = {fixture.group for fixture in layout.fixtures if not fixture.state.is_settled}
    tables = dict(enumerate(layout.groups, 1)) or ({0: layout.standings} if layout.finished else {})
    passed_over = field.leavers(Vacancy.PASSED_OVER)
    for group, rows in tables.items():
        if group in unfinished or not any(row.played for row in rows):
            continue
        place = {row.entrant: row.place for row in rows}
        for level in dict.fromkeys(row.level for row in rows if row.level):
            places = {place[entrant] for entrant in level}
            above = [e for e in place if place[e] < min(places) and e not in passed_over]
            yield Tie(group, min(places), level, len(places) > 1, len(above) < layout.prize_places)
