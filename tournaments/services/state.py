"""An event as the pure draws see it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from dataclasses import field as declared
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from common.prepared import prepared
from tournaments.draws import (
    BYE,
    Field,
    Fixture,
    Flight,
    Format,
    Layout,
    Outcome,
    Pair,
    PlayOff,
    ReEntry,
    State,
    Vacancy,
    teams,
    timing,
)
from tournaments.draws.series import Played, Rated, Tally, pooled, tally, ubc_tally
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.terms import Schedule
from tournaments.timetable import Timetable

LAID_OUT = ("first_id", "second_id", "winner_id", "state", "length", "clock", "best_of")
"""The columns of a pairing that follow from the layout."""
_MOST_READ_WHOLE = 32


@dataclass
class Snapshot:
    tournament: Tournament
    spec: Format
    field: Field
    outcomes: dict[str, Outcome]
    # Rows are named tuples: a large round robin has too many to make a model of each.
    rows: dict[str, Any]
    legs: dict[int, list[Any]]
    results_by_board: dict[str, list[Fixture]] = declared(default_factory=dict)
    """By the key of their match, before the layout has said whether that is still to be played."""
    only: Set[int] = frozenset()
    """If it has any entrants, then nothing but their pairings was read, and it has no table."""

    @cached_property
    def layout(self) -> Layout:
        if self.only:
            own = self.spec.fixtures_of(self.field, self.outcomes, self.only)
            return Layout(tuple(own), (), finished=False)
        return self.spec.lay_out(self.field, self.outcomes)

    @cached_property
    def boards(self) -> dict[str, list[Fixture]]:
        """By the key of their match."""
        known, size = self.results_by_board, self.tournament.team_size
        matches = (each for each in self.layout.fixtures if each.key in known) if known else ()
        return {m.key: teams.as_the_match_allows(m, known[m.key], size) for m in matches}

    @property
    def all_boards(self) -> list[Fixture]:
        return [board for boards in self.boards.values() for board in boards]

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.tournament, self.spec.last_rounds(self.layout.fixtures))

    @cached_property
    def timetable(self) -> Timetable:
        """For an event over days."""
        if self.tournament.shared_deadline:
            return Timetable(self.tournament, {}, 1)
        periods = timing.periods(self.spec, self.layout)
        to_pair = 0 if self.layout.finished else self.spec.rounds_to_pair(self.field, self.layout)
        return Timetable(self.tournament, periods, max(periods.values(), default=0) + to_pair)

    @property
    def begun(self) -> set[str]:
        """The keys of the pairings that are in play, or have a result, a report or a ruling."""
        legs = Leg.objects.filter(pairing__tournament=self.tournament)
        started = set(legs.exclude(match__status="waiting").values_list("pairing", flat=True))
        keys = {
            key
            for key, row in self.rows.items()
            if row.id in started or row.ruling or row.reported_by is not None
        }
        return keys | {teams.match_key(key) for key in keys if self.rows[key].board}


def read_rows(which: Tournament | list[int]) -> dict[str, Any]:
    """An event's pairings, or those with these ids. By key, in the order of the draw."""
    return {row.key: row for row in _rows(which, isinstance(which, list))}


@prepared
def _rows(which: Any, by_id: bool) -> QuerySet[Any]:
    extra = ("id", "key", "flight", "round", "index", "group", "ruling", "ruled_for", "put_off")
    calling = ("mode", "opened_at", "head_start", "deadline", "scheduled_at", "overdue", "revision")
    reports = ("reported_by", "reported_winner", "reported_score", "reported_file", "disputed")
    answers = ("answered_winner", "answered_score")
    room = ("held", "waits_for", "table")
    columns = (*extra, "board", "line_ups_due", *calling, *room, *reports, *answers, *LAID_OUT)
    pairings = Pairing.objects.filter(Q(pk__in=which) if by_id else Q(tournament=which))
    return pairings.order_by("round", "index").values_list(*columns, named=True)


def read_legs(which: Tournament | list[int]) -> dict[int, list[Any]]:
    """Those of an event, or of the pairings with these ids. By pairing."""
    found = defaultdict(list)
    for leg in _legs(which, isinstance(which, list)):
        found[leg.pairing_id].append(leg)
    return dict(found)


@prepared
def _legs(which: Any, by_id: bool) -> QuerySet[Any]:
    legs = Leg.objects.filter(Q(pairing__in=which) if by_id else Q(pairing__tournament=which))
    columns = ("pairing_id", "match_id", "receipt_id", "winner", "forfeit", "score", "ratings")
    return legs.values_list(*columns, "analysis_due", "confirmed_by", named=True)


@prepared
def leavers(tournament: Tournament) -> QuerySet[Any]:
    gone = Entry.objects.in_the_draw().filter(tournament=tournament).exclude(left_at=None)
    return gone.order_by("left_at", "id").values_list("id", "status", "vacancy", named=True)


def can_be_read_in_part(tournament: Tournament) -> bool:
    """Whether it is so large that this is worth doing, and of a kind that allows it."""
    is_large = len(tournament.seeds) > _MOST_READ_WHOLE
    return is_large and tournament.spec.has_fixed_pairs and not tournament.has_teams


def pairings_of(entry_ids: Set[int]) -> list[int]:
    own = Pairing.objects.filter(Q(first__in=entry_ids) | Q(second__in=entry_ids))
    return list(own.order_by().values_list("pk", flat=True))


def snapshot(tournament: Tournament, around: Set[int] = frozenset()) -> Snapshot:
    """A started event, from the database. Of a large one, the part `around` some entries may do."""
    spec, left = tournament.spec, leavers(tournament)
    only = around if around and can_be_read_in_part(tournament) else frozenset()
    which = pairings_of(only) if only else tournament
    rows, legs = read_rows(which), read_legs(which)
    boards = settled_boards(tournament, rows.values(), legs) if tournament.has_boards else {}
    drawn = {key: row for key, row in rows.items() if not row.board} if boards else rows
    field = Field(
        seeds=tuple(tournament.seeds),
        left=tuple(each.id for each in left),
        disqualified=frozenset(e.id for e in left if e.status == Entry.Status.DISQUALIFIED),
        vacancies={each.id: Vacancy(each.vacancy) for each in left if each.vacancy},
        play_offs=tuple(
            PlayOff(frozenset(each["among"]), tuple(each["order"])) for each in tournament.play_offs
        ),
        swaps=tournament.seat_swaps,
        rounds=_rounds(drawn.values()) if spec.pairs_rounds else (),
        put_off=frozenset(key for key, row in rows.items() if row.put_off) | _put_off(boards, rows),
        pr=_performance(rows.values(), legs) if tournament.uses_pr else {},
        boards=tournament.team_size,
        re_entries=tuple(ReEntry(*each) for each in tournament.re_entered),
    )
    outcomes = {
        key: outcome
        for key, row in drawn.items()
        if (outcome := outcome_of(tournament, row, legs.get(row.id, ())))
    }
    for key, own in boards.items():
        if outcome := _team_outcome(tournament, spec, rows[key], own, outcomes.get(key)):
            outcomes[key] = outcome
    return Snapshot(tournament, spec, field, outcomes, rows, legs, boards, only)


def settled_boards(
    tournament: Tournament, rows: Iterable[Any], legs: dict[int, list[Any]]
) -> dict[str, list[Fixture]]:
    """Each board among these rows as its own results leave it, by the key of its match."""
    found = defaultdict(list)
    for row in sorted((row for row in rows if row.board), key=lambda row: row.board):
        place = row.key, Flight(row.flight), row.round, row.index
        seats = row.first_id or BYE, row.second_id or BYE
        blank = Fixture(*place, seats, State.PENDING, group=row.group, board=row.board)
        outcome = outcome_of(tournament, row, legs.get(row.id, ()))
        found[teams.match_key(row.key)].append(teams.settle_board(blank, outcome))
    return dict(found)


def _team_outcome(
    tournament: Tournament, spec: Format, row: Any, boards: list[Fixture], ruled: Outcome | None
) -> Outcome | None:
    size = tournament.team_size
    if ruled and ruled.state == State.PLAYED:
        return replace(ruled, points=teams.boards_won(boards[:size]))
    pair = row.first_id, row.second_id
    return ruled or teams.team_outcome(pair, boards, size, needs_winner=spec.eliminates(row.flight))


def _put_off(boards: dict[str, list[Fixture]], rows: dict[str, Any]) -> set[str]:
    """Matches between teams in which every board that is still to play is put off."""
    return {
        key
        for key, own in boards.items()
        if {rows[board.key].put_off for board in own if not board.state.is_settled} == {True}
    }


def preview(tournament: Tournament, entrants: Sequence[int]) -> Snapshot:
    """The event as it would start with these entrants, best seed first."""
    spec = tournament.spec.at_the_start(len(entrants))
    field = Field(spec.seeds(entrants))
    if spec.pairs_rounds:
        field = replace(field, rounds=(spec.next_round(field, spec.lay_out(field, {}), ""),))
    return Snapshot(tournament, spec, field, {}, {}, {})


def store_field(seen: Snapshot, field: Field) -> None:
    """Keep what a format has made of the seeds, swaps and seats. The caller saves the event."""
    tournament = seen.tournament
    tournament.seeds = list(field.seeds)
    tournament.re_entered = [list(each) for each in field.re_entries]
    tournament.swaps = [[*one, *other] for one, other in field.swaps]
    for number, (before, after) in enumerate(zip(seen.field.rounds, field.rounds, strict=True), 1):
        for index, (old, (first, second)) in enumerate(zip(before, after, strict=True)):
            if old != (first, second):
                changed = tournament.pairings.filter(round=number, index=index, board=0)
                changed.update(first=first, second=second, winner=None)


def _rounds(rows: Iterable[Any]) -> tuple[tuple[Pair, ...], ...]:
    rounds = defaultdict(list)
    for row in rows:
        rounds[row.round].append((row.first_id, row.second_id))
    return tuple(map(tuple, rounds.values()))


def series_tally(tournament: Tournament, row: Any, legs: Sequence[Any]) -> Tally:
    played = [leg for leg in legs if leg.receipt_id and not leg.forfeit]
    if any(leg.analysis_due for leg in played) and tournament.waits_for_pr:
        played = [leg for leg in played if not leg.analysis_due]
    if not tournament.ubc:
        return tally([leg.winner for leg in played], row.best_of)
    matches = [Played(leg.winner, [Rated(*each) for each in leg.ratings]) for leg in played]
    return ubc_tally(matches, row.best_of, eliminates=tournament.spec.eliminates(row.flight))


def outcome_of(tournament: Tournament, row: Any, legs: Sequence[Any]) -> Outcome | None:
    if not legs and not row.ruling:
        return None
    players = (row.first_id, row.second_id)
    over = [leg for leg in legs if leg.receipt_id]
    series = series_tally(tournament, row, legs)
    scores = [leg.score for leg in over[: series.counted] if leg.score and not leg.forfeit]
    points = (sum(score[0] for score in scores), sum(score[1] for score in scores))
    if row.ruling == Pairing.Ruling.ADVANCE:
        return Outcome(players, players[row.ruled_for], State.PLAYED, points)
    if row.ruling:
        winner = None if row.ruled_for is None else players[row.ruled_for]
        return Outcome(players, winner, State(row.ruling))
    if series.winner is not None:
        marks = series.score if tournament.ubc else None
        return Outcome(players, players[series.winner], State.PLAYED, points, marks)
    for leg in over:
        if leg.forfeit:
            winner = None if leg.winner is None else players[leg.winner]
            return Outcome(players, winner, State.FORFEIT)
    return None


def _performance(rows: Iterable[Any], legs: dict[int, list[Any]]) -> dict[int, float]:
    """Each entrant's PR over the event's analysed matches."""
    rated = defaultdict(list)
    for row in rows:
        for leg in legs.get(row.id, ()):
            for entrant, each in zip((row.first_id, row.second_id), leg.ratings, strict=False):
                rated[entrant].append(Rated(*each))
    return {entrant: pooled(own) for entrant, own in rated.items()}
