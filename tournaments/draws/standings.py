"""Tables: records, tie-breaks with every term kept, and shared places."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from .values import Field, Fixture, Measure, PlayOff, Standing, State, Term, TieBreak


class Meeting(NamedTuple):
    opponent: int | None
    """None for a bye."""
    won: bool
    mark: int
    difference: int = 0
    round: int = 0
    drawn: bool = False
    points: int | None = None
    """None for a bye, and for a walkover in which nothing was scored."""

    @property
    def share(self) -> float:
        return 0.5 if self.drawn else int(self.won)


@dataclass(slots=True)
class Record:
    meetings: list[Meeting] = field(default_factory=list)
    wins: int = 0
    losses: int = 0
    byes: int = 0
    score: int = 0
    played: int = 0
    draws: int = 0

    @property
    def shares(self) -> float:
        """Wins, with a draw as half of one."""
        return self.wins + self.draws / 2 if self.draws else self.wins

    def add(self, meeting: Meeting) -> None:
        self.meetings.append(meeting)
        self.wins += meeting.won
        self.draws += meeting.drawn
        self.losses += not (meeting.won or meeting.drawn)
        self.byes += meeting.opponent is None
        self.score += meeting.mark


def records(
    entrants: Iterable[int], fixtures: Iterable[Fixture], win_marks: int = 1
) -> dict[int, Record]:
    """A bye and a walkover count as wins, a forfeit as a loss, and a void match as nothing."""
    found = {entrant: Record() for entrant in entrants}
    for fixture in fixtures:
        if not fixture.state.is_settled or fixture.state == State.VOID:
            continue
        if fixture.state == State.PLAYED:
            for entrant in fixture.players:
                found[entrant].played += 1
        if not fixture.counts:
            continue
        points = fixture.outcome.points if fixture.outcome else (0, 0)
        marks = fixture.outcome.marks if fixture.outcome else None
        drawn = fixture.is_drawn
        for side, player in enumerate(fixture.seats):
            if isinstance(player, int):
                other, won = fixture.seats[1 - side], fixture.winner == player
                opponent = other if isinstance(other, int) else None
                mark = marks[side] if marks else win_marks * won
                difference = points[side] - points[1 - side]
                scored = points[side] if any(points) else None
                found[player].add(
                    Meeting(opponent, won, mark, difference, fixture.round, drawn, scored)
                )
    return found


def places(keys: Mapping[int, Any], first: int = 1) -> list[tuple[int, int]]:
    """(entrant, place), smallest key first. Equal keys share a place and keep their order."""
    placed: list[tuple[int, int]] = []
    for _, tied in groupby(sorted(keys, key=keys.__getitem__), key=keys.__getitem__):
        place = first + len(placed)
        placed += [(entrant, place) for entrant in tied]
    return placed


def no_shows(record: Mapping[int, Record], entrants: Field) -> set[int]:
    """Those who have played nothing, and have forfeited or left."""
    left = set(entrants.left)
    return {e for e, own in record.items() if not own.played and (own.losses or e in left)}


def without_a_winner(rows: Iterable[Standing]) -> tuple[Standing, ...]:
    """The same order with first place empty. Whoever stood there shares second."""
    return tuple(row if row.place > 1 or row.still_in else replace(row, place=2) for row in rows)


def final_table(rows: Sequence[Standing], entrants: Field) -> tuple[Standing, ...]:
    """Nobody tops a table without a win or a draw, and one in which nobody played has no order."""
    if not any(row.played for row in rows):
        return tuple(replace(row, place=len(rows), still_in=False) for row in rows)
    if rows[0].wins + rows[0].draws and rows[0].entrant not in entrants.disqualified:
        return tuple(rows)
    return without_a_winner(replace(row, still_in=False) for row in rows)


def table(
    record: Mapping[int, Record],
    tie_breaks: Sequence[TieBreak],
    entrants: Field,
    *,
    ahead: Mapping[int, tuple[int, ...]],
    still_in: Container[int] = (),
    out: Container[int] = (),
) -> tuple[Standing, ...]:
    """Order by `ahead` (smaller first), score, each tie-break in turn, and any play-off."""
    keys: dict[int, tuple[float, ...]] = {e: (*ahead[e], -r.score) for e, r in record.items()}
    measures: dict[int, dict[TieBreak, Measure]] = {entrant: {} for entrant in record}
    for tie_break in tie_breaks:
        sign = 1 if tie_break == TieBreak.PR else -1
        for tied in _level(keys):
            found = _measure(tie_break, tied, record, entrants)
            # A tie-break that one of them lacks separates none of them.
            usable = all(measure.value is not None for measure in found.values())
            for entrant, measure in found.items():
                measures[entrant][tie_break] = measure
                keys[entrant] += (sign * (measure.value or 0) if usable else 0,)
    ties = {entrant: tied for tied in _level(keys) if len(tied) > 1 for entrant in tied}
    for entrant, tied in ties.items():
        keys[entrant] += (_play_off_rank(entrant, tied, entrants.play_offs),)
    return tuple(
        Standing(
            entrant,
            place,
            own.wins,
            own.losses,
            own.byes,
            own.score,
            measures[entrant],
            still_in=entrant in still_in,
            is_out=entrant in out,
            played=own.played,
            level=ties.get(entrant, ()),
            draws=own.draws,
        )
        for entrant, place in places(keys)
        for own in [record[entrant]]
    )


def _level(keys: Mapping[int, Any]) -> list[tuple[int, ...]]:
    level = defaultdict(list)
    for entrant, key in keys.items():
        level[key].append(entrant)
    return [tuple(tied) for tied in level.values()]


def _play_off_rank(entrant: int, tied: Sequence[int], play_offs: Sequence[PlayOff]) -> int:
    """By the latest play-off that was open to all who are tied. A correction can outdate one."""
    order = next((each.order for each in reversed(play_offs) if each.among.issuperset(tied)), ())
    return order.index(entrant) if entrant in order else len(order)


def _measure(
    tie_break: TieBreak, tied: Sequence[int], record: Mapping[int, Record], entrants: Field
) -> dict[int, Measure]:
    if tie_break == TieBreak.BOARDS:
        return {e: _sum([_boards(m, entrants.boards) for m in record[e].meetings]) for e in tied}
    if tie_break == TieBreak.PR:
        pr = entrants.pr
        return {e: Measure(round(pr[e], 3) if e in pr else None) for e in tied}
    if tie_break == TieBreak.HEAD_TO_HEAD:
        return _mini_table(tied, record)
    return {entrant: _sum(_terms(tie_break, entrant, record)) for entrant in tied}


def _boards(meeting: Meeting, boards: int) -> Term:
    """A bye or a walkover is worth every board."""
    won = boards * meeting.won if meeting.points is None else meeting.points
    return Term(meeting.opponent, won)


def _terms(tie_break: TieBreak, entrant: int, record: Mapping[int, Record]) -> list[Term]:
    meetings = record[entrant].meetings
    if tie_break == TieBreak.DIFFERENCE:
        return [Term(meeting.opponent, meeting.difference) for meeting in meetings]
    # A bye is worth an opponent with one's own record, so that it neither helps nor hurts.
    return [
        Term(m.opponent, record[entrant if m.opponent is None else m.opponent].shares)
        for m in meetings
        if m.won or tie_break == TieBreak.BUCHHOLZ
    ]


def _mini_table(tied: Sequence[int], record: Mapping[int, Record]) -> dict[int, Measure]:
    """Wins among the tied players, provided that each has met all the others."""
    rivals = set(tied)
    terms = {
        entrant: [
            Term(m.opponent, m.share) for m in record[entrant].meetings if m.opponent in rivals
        ]
        for entrant in tied
    }
    all_met = all(len({t.opponent for t in own}) == len(tied) - 1 for own in terms.values())
    if len(tied) < 2 or not all_met:
        return dict.fromkeys(tied, Measure(None))
    return {entrant: _sum(own) for entrant, own in terms.items()}


def _sum(terms: list[Term]) -> Measure:
    return Measure(sum(term.value for term in terms), tuple(terms))
