"""Cards arranged as brackets, rounds and tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from common.paging import Page, page_of
from tournaments import names
from tournaments.draws import Flight, Standing, State, TieBreak, geometry, teams
from tournaments.draws.values import Measure
from tournaments.models import Entry, Tournament
from tournaments.terms import Terms

from .cards import Card
from .draw import Draw

TABLE_ROWS = 64
_ALL_ROUNDS_UP_TO = 70
_TEAM_MATCHES = 32
_PRINTED_AT_ONCE = 2500


@dataclass(frozen=True)
class Bracket:
    title: str
    short_title: str
    sheet: geometry.Sheet
    columns: list[tuple[int, str, str]]
    """Left edge, name and terms of each round."""
    boxes: list[tuple[geometry.Box, Card]]


@dataclass(frozen=True)
class Round:
    title: str
    terms: str
    cards: list[Card]


class Part(NamedTuple):
    opponent: Entry | None
    value: float


@dataclass(frozen=True)
class Figure:
    tie_break: str
    value: float | None
    terms: list[Part]


@dataclass(frozen=True)
class Row:
    entry: Entry
    standing: Standing
    figures: list[Figure]
    place: int | None
    """None while they are still in a bracket."""
    by_play_off: bool


@dataclass(frozen=True)
class Table:
    title: str
    tie_breaks: list[str]
    rows: list[Row]
    has_points: bool
    """Whether it goes by points that are not simply wins."""

    @property
    def has_results(self) -> bool:
        return any(
            row.standing.wins or row.standing.losses or row.standing.draws for row in self.rows
        )

    @property
    def has_draws(self) -> bool:
        return any(row.standing.draws for row in self.rows)


def describe_terms(terms: Terms) -> str:
    if terms.best_of > 1:
        return _("best of %(best_of)s, to %(length)s") % terms._asdict()
    return _("to %(length)s") % terms._asdict()


def _round_terms(draw: Draw, flight: Flight, number: int) -> str:
    """With its last day, in the event's zone, if each round has its own."""
    tournament, terms = draw.tournament, describe_terms(draw.fixtures.round_terms[flight, number])
    if not tournament.is_over_days or tournament.shared_deadline:
        return terms
    day = date_format(tournament.day_of(draw.seen.timetable.planned(flight, number)), _("D j M"))
    return _("%(terms)s · by %(day)s") % {"terms": terms, "day": day}


def brackets(draw: Draw, *, whole: bool = False) -> list[Bracket]:
    if not draw.fixtures.all:
        return []
    format_, found = draw.seen.spec, []
    for flight in Flight:
        if not format_.is_knockout(flight):
            continue
        schedule = draw.seen.schedule
        sheets = geometry.sheets(
            [f for f in draw.seen.layout.fixtures if f.flight == flight], whole=whole
        )
        name = names.flight_name(format_, flight)
        for count, sheet in enumerate(sheets, 1):
            columns = [
                (
                    x,
                    names.round_name(format_, flight, number, schedule.last[flight]),
                    _round_terms(draw, flight, number),
                )
                for number, x in sheet.columns.items()
            ]
            title = short = name
            if len(sheets) > 1:
                short = f"{name} {count}/{len(sheets)}"
                title = f"{short}: {columns[0][1]} – {columns[-1][1]}"
            boxes = [(box, Card(draw, box.fixture)) for box in sheet.boxes]
            found.append(Bracket(title, short, sheet, columns, boxes))
    return found


def rounds(draw: Draw, wanted: str = "") -> tuple[list[Round], list[int]]:
    """The rounds outside any bracket. Of a large event: one, and the numbers of all."""
    by_round = draw.fixtures.by_round
    numbers = list(by_round)
    if sum(map(len, by_round.values())) <= _ALL_ROUNDS_UP_TO:
        return _rounds(draw, _in_order(draw)), []
    live = (each.round for each in draw.live if not draw.seen.spec.is_knockout(each.flight))
    current = numbers[0] if draw.is_preview else min(live, default=numbers[-1])
    return _rounds(draw, [next((n for n in numbers if str(n) == wanted), current)]), numbers


def rounds_to_print(draw: Draw, page: str | None) -> tuple[list[Round], Page[int]]:
    largest = max(map(len, draw.fixtures.by_round.values()), default=1)
    numbers = page_of(_in_order(draw), page, _PRINTED_AT_ONCE // largest)
    return _rounds(draw, numbers.items), numbers


def _in_order(draw: Draw) -> list[int]:
    return sorted(draw.fixtures.by_round, reverse=draw.seen.spec.pairs_rounds)


def _rounds(draw: Draw, numbers: list[int]) -> list[Round]:
    by_round = draw.fixtures.by_round
    return [
        Round(
            _("Round %(number)s") % {"number": n},
            _round_terms(draw, by_round[n][0].flight, n),
            draw.cards_for(by_round[n]),
        )
        for n in numbers
    ]


def overall(draw: Draw) -> Table | None:
    if draw.is_preview or not draw.seen.layout.standings:
        return None
    return table_of(draw, "", draw.seen.layout.standings)


def overall_page(draw: Draw, number: str | None) -> tuple[Table | None, Page[Standing]]:
    page = page_of(draw.seen.layout.standings, number, TABLE_ROWS)
    return table_of(draw, "", page.items) if page.items else None, page


def page_with(draw: Draw, entry: Entry | None) -> int:
    """The number of the page of the table on which an entry is."""
    places = enumerate(draw.seen.layout.standings)
    return (
        next((n for n, row in places if entry and row.entrant == (entry.team_id or entry.pk)), 0)
        // TABLE_ROWS
        + 1
    )


def figures_of(draw: Draw, entry: Entry) -> list[tuple[str, Figure]]:
    """An entry's tie-breaks by name, in its group and overall."""
    layout = draw.seen.layout
    own = (row for rows in (*layout.groups, layout.standings) for row in rows)
    tables = [table_of(draw, "", [row]) for row in own if row.entrant == entry.pk]
    return [each for t in tables for each in zip(t.tie_breaks, t.rows[0].figures, strict=True)]


def group_tables(draw: Draw) -> list[Table]:
    groups = draw.seen.layout.groups if draw.fixtures.all else ()
    return [table_of(draw, names.group_name(n), rows) for n, rows in enumerate(groups, 1)]


def table_of(draw: Draw, title: str, standings: Sequence[Standing]) -> Table:
    def figure(tie_break: TieBreak, measure: Measure) -> Figure:
        terms = [Part(draw.entries.get(term.opponent or 0), term.value) for term in measure.terms]
        return Figure(tie_break.value, measure.value, terms)

    in_a_bracket = draw.seen.spec.is_knockout(Flight.MAIN)
    play_offs = draw.seen.field.play_offs
    rows = [
        Row(
            draw.entries[row.entrant],
            row,
            [figure(*each) for each in row.measures.items()],
            place=None if row.still_in and in_a_bracket else row.place,
            by_play_off=bool(row.level) and any(p.among.issuperset(row.level) for p in play_offs),
        )
        for row in standings
    ]
    columns = [str(names.TABLE_COLUMNS[key]) for key in standings[0].measures]
    return Table(
        title, columns, rows, draw.seen.spec.win_marks > 1 and bool(title or not in_a_bracket)
    )


def individual_rows(draw: Draw) -> list[tuple[Row, Entry]]:
    """Those who have played a board, each with their team."""
    if draw.is_preview or not (standings := teams.individual_table(draw.seen.all_boards)):
        return []
    rows = [Row(draw.entries[each.entrant], each, [], each.place, False) for each in standings]
    return [(row, draw.entries[row.entry.team_id or 0]) for row in rows]


def team_matches(draw: Draw) -> list[Card]:
    """The latest matches between teams, for whose boards a bracket or a crosstable has no room."""
    found = [fixture for fixture in draw.fixtures.all if fixture.key in draw.seen.boards]
    found.sort(key=lambda f: (f.state.is_settled, -f.round if f.state.is_settled else f.round))
    return draw.cards_for(found[:_TEAM_MATCHES])


def podium(draw: Draw) -> list[tuple[int, list[Entry]]]:
    """Second and third places of an event that is over, unless a crowd shares one."""
    if not (draw.tournament.is_finished and honours(draw)):
        return []
    placed = [row for row in draw.seen.layout.standings if row.played]
    found = [(n, [draw.entries[r.entrant] for r in placed if r.place == n]) for n in (2, 3)]
    return [(place, entries) for place, entries in found if 0 < len(entries) <= 2]


def resting(draw: Draw) -> list[Entry]:
    """Who has a bye, or sits out, in the earliest round that is being played."""
    if draw.tournament.is_over_days or draw.seen.spec.pairing_name or not draw.live:
        return []
    flight, number = min(((each.flight, each.round) for each in draw.live), key=lambda it: it[1])
    fixtures = [f for f in draw.fixtures.all if (f.flight, f.round) == (flight, number)]
    ids = [pk for each in fixtures if each.state == State.BYE for pk in each.players]
    if draw.seen.spec.shows_crosstables and not draw.seen.spec.is_knockout(flight):
        paired = {pk for each in fixtures for pk in each.players}
        ids = [pk for pk in draw.seen.field.entrants if pk not in paired]
    playing = {pk for each in draw.fixtures.all if each.state == State.READY for pk in each.players}
    return [draw.entries[pk] for pk in ids if pk not in playing and not draw.entries[pk].has_left]


def honours(draw: Draw) -> list[tuple[str, list[Entry]]]:
    """The champion, and each lower flight's winner, as soon as they are known."""
    if draw.is_preview:
        return []
    layout, found = draw.seen.layout, []
    if draw.tournament.status == Tournament.Status.CANCELLED or not layout.was_contested:
        return []
    winners = {f: pk for f, pk in layout.flight_winners.items() if f != Flight.MAIN}
    first = [draw.entries[row.entrant] for row in layout.standings if row.place == 1]
    if first and (Flight.MAIN in layout.flight_winners or layout.finished):
        found.append((_("Champion") if len(first) == 1 else _("Joint champions"), first))
    return found + [(str(names.FLIGHTS[f]), [draw.entries[pk]]) for f, pk in winners.items()]
