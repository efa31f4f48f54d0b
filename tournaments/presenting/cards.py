"""Each fixture with its names, score and status."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match
from tournaments import names
from tournaments.clocks import correspondence_turn
from tournaments.draws import BYE, Fixture, State, TieBreak, teams
from tournaments.draws.calling import Hold
from tournaments.models import Entry, Tournament
from tournaments.models.play import pairing_version
from tournaments.services.state import series_tally
from tournaments.terms import Terms

from .event import Event

_STATUSES = {State.PLAYED: "finished", State.FORFEIT: "finished"}
_LATE_AFTER = timedelta(minutes=2)


def shown_of(match: Match) -> Hashable:
    """All that an event's pages show of a match in play."""
    state, pause = match.state, match.state.pause
    return match.status, state.ready, state.turned_up, state.score, pause.paused, pause.until


@dataclass(frozen=True)
class Side:
    entry: Entry | None
    placeholder: str = ""
    seed: int | None = None
    won: bool = False
    lost: bool = False
    score: str = ""

    def __str__(self) -> str:
        return str(self.entry or self.placeholder)


@dataclass(frozen=True)
class Said:
    by: Side
    winner: Side
    score: list[int] | None
    """The winner's points first."""


class Card:
    """A pairing as it is shown. In a preview it has no row, and so no `id`."""

    def __init__(self, draw: Event, fixture: Fixture) -> None:
        self.draw, self.seen, self.fixture = draw, draw.seen, fixture
        self.row: Any = draw.seen.rows.get(fixture.key)
        self.id: int | None = self.row.id if self.row else None
        self.legs = draw.seen.legs.get(self.id or 0, [])
        self.flight, self.round, self.group = fixture.flight, fixture.round, fixture.group

    def __str__(self) -> str:
        return " – ".join(map(str, self.sides))

    @property
    def url(self) -> str:
        return reverse("tournaments:pairing", args=[self.id]) if self.id else ""

    @cached_property
    def terms(self) -> Terms:
        return self.draw.fixtures.terms(self.fixture)

    @property
    def version(self) -> str:
        return pairing_version(self.row, self.legs)

    @property
    def has_own_terms(self) -> bool:
        """Whether it was called before its round's length or series was changed."""
        usual = self.draw.fixtures.round_terms[self.flight, self.round]
        differs = (self.terms.length, self.terms.best_of) != (usual.length, usual.best_of)
        return differs and len(self.fixture.players) == 2

    @property
    def stage(self) -> str:
        stage = self.draw.stage(self.flight, self.round, self.group)
        return f"{stage} · {self.board_name}" if self.fixture.board else stage

    @property
    def board_name(self) -> str:
        return names.board_name(self.fixture.board, self.draw.tournament.team_size)

    @property
    def is_team_match(self) -> bool:
        return not self.fixture.board and self.draw.tournament.has_boards

    @cached_property
    def boards(self) -> list["Card"]:
        if not self.is_team_match:
            return []
        return [Card(self.draw, board) for board in self.seen.boards.get(self.fixture.key, ())]

    @property
    def team_match(self) -> "Card | None":
        """The one that this is a board of."""
        key = teams.match_key(self.fixture.key)
        return Card(self.draw, self.draw.fixtures.by_key[key]) if key else None

    @property
    def number(self) -> str:
        return self.draw.fixtures.numbers.get(self.fixture.key, "")

    @property
    def next_number(self) -> int:
        """Which match of the series is being played."""
        return 1 + sum(bool(leg.receipt_id) for leg in self.legs)

    @property
    def match_ids(self) -> list[str]:
        return [leg.match_id for leg in self.legs]

    @property
    def match_id(self) -> str | None:
        return self.legs[-1].match_id if self.legs else None

    @property
    def open_match(self) -> Match | None:
        return self.draw.open_matches.get(self.match_id or "")

    @cached_property
    def status(self) -> str:
        state = self.fixture.state
        if self.draw.tournament.status == Tournament.Status.CANCELLED and not state.is_settled:
            return "void"
        if self.open_match and self.open_match.status != Match.Status.WAITING:
            return "playing"
        if state == State.READY and any(
            b.status == "playing" or (b.legs and not b.open_match) for b in self.boards
        ):
            return "playing"
        if self.hold and not self.by_agreement:
            return "pending"
        return _STATUSES.get(state, state.value)

    @property
    def hold(self) -> Hold | None:
        """Why it has not been called, although it could be played."""
        row = self.row
        waits = row and row.held and self.fixture.state == State.READY and row.reported_by is None
        return Hold(row.held) if waits and not self.draw.tournament.finished_at else None

    @property
    def waits_for(self) -> list[Entry]:
        ids = (self.row.waits_for or ()) if self.hold else ()
        return [self.draw.entries[pk] for pk in ids if pk in self.draw.entries]

    @property
    def table(self) -> int | None:
        """While it is being played there."""
        return self.row.table if self.is_live and self.row.opened_at else None

    @property
    def wants_score(self) -> bool:
        """Whether the console asks for the loser's points."""
        return self.row.disputed or TieBreak.DIFFERENCE in self.seen.spec.tie_breaks

    @property
    def can_be_undone(self) -> bool:
        """Whether it ended by somebody's word, as far as that shows without reading its match."""
        by_word = self.is_over_the_board and self.fixture.state == State.PLAYED
        return by_word and bool(self.legs) and not self.row.ruling

    @property
    def is_live(self) -> bool:
        return self.id is not None and self.status in ("ready", "playing")

    @property
    def is_walkover(self) -> bool:
        return self.fixture.state == State.FORFEIT

    @property
    def is_over_the_board(self) -> bool:
        players = (self.draw.entries[pk].player for pk in self.fixture.players)
        return self.draw.tournament.plays_over_the_board(self.row.mode if self.row else "", players)

    @property
    def by_agreement(self) -> bool:
        return self.draw.tournament.plays_by_agreement(bool(self.row and self.row.put_off))

    @property
    def deadline(self) -> datetime | None:
        """As planned, until its players are known."""
        tournament, row = self.draw.tournament, self.row
        if not tournament.is_over_days or self.fixture.state == State.BYE or (row and row.put_off):
            return None
        own = tournament.deadline_for(row) if row else None
        if self.boards:
            own = max(filter(None, (board.deadline for board in self.boards)), default=None)
        if tournament.is_standing:
            return own
        return own or self.seen.timetable.planned(self.flight, self.round)

    @property
    def scheduled_at(self) -> datetime | None:
        time: datetime | None = self.row.scheduled_at if self.row else None
        return time

    @property
    def is_overdue(self) -> bool:
        """Past its deadline, and waiting for a director."""
        return self.status == "ready" and bool(self.row and self.row.overdue)

    @property
    def winner(self) -> Entry | None:
        return next((side.entry for side in self.sides if side.won), None)

    @cached_property
    def score(self) -> list[int] | None:
        """Points, a series' own tally, or boards."""
        if self.is_team_match:
            boards = [card.fixture for card in self.boards[: self.draw.tournament.team_size]]
            won = teams.boards_won(boards)
            outcome = self.fixture.outcome
            counts = (outcome and any(outcome.points)) or self.status == "playing"
            return list(won) if counts or (any(won) and not self.fixture.state.is_settled) else None
        over = [leg for leg in self.legs if leg.receipt_id and not leg.forfeit]
        tournament = self.draw.tournament
        if self.legs and (self.terms.best_of > 1 or (tournament.ubc and not self.open_match)):
            return list(series_tally(tournament, self.row, self.legs).score)
        if self.open_match and self.status == "playing":
            return list(self.open_match.state.score)
        return over[0].score if over else None

    @cached_property
    def sides(self) -> list[Side]:
        return [self._side(0), self._side(1)]

    def _side(self, side: int) -> Side:
        fixture, seat = self.fixture, self.fixture.seats[side]
        if not isinstance(seat, int):
            if fixture.board:
                return Side(None, _("No player"))
            return Side(None, _("Bye") if seat is BYE else self.draw.source(fixture, side))
        if not fixture.state.is_settled and self.draw.entries[seat].has_left:
            return Side(None, _("Walkover"))
        won = fixture.winner == seat and (fixture.counts or fixture.state != State.BYE)
        lost = not (won or fixture.is_drawn) and fixture.state in (State.PLAYED, State.FORFEIT)
        if fixture.state == State.FORFEIT and not (self.is_team_match and self.score):
            score = _("w/o") if won else ""
        else:
            score = str(self.score[side]) if self.score else "✓" if won else ""
        return Side(self.draw.entries[seat], "", self.draw.seed_of.get(seat), won, lost, score)

    @property
    def reporter(self) -> Side | None:
        reported = self.is_live and self.row.reported_by is not None
        return self.sides[self.row.reported_by] if reported else None

    @property
    def reported_winner(self) -> Side | None:
        return self.sides[self.row.reported_winner] if self.reporter else None

    @property
    def statements(self) -> list[Said]:
        """The report, and then what the opponent says instead."""
        if not self.reporter:
            return []
        row = self.row
        said = [(row.reported_by, row.reported_winner, row.reported_score)]
        said.append((1 - row.reported_by, row.answered_winner, row.answered_score))
        return [
            Said(self.sides[by], self.sides[winner], score and sorted(score, reverse=True))
            for by, winner, score in said
            if winner is not None
        ]

    @property
    def needs_ruling(self) -> bool:
        """Disputed, or reported against somebody for whom nobody can confirm it."""
        if not self.reporter:
            return False
        entries = (side.entry for side in self.sides)
        answerable = all(e and e.speakers(self.draw.roster_of(e)) for e in entries)
        return self.row.disputed or not answerable

    @property
    def absent(self) -> list[Side]:
        """Who has not pressed ready."""
        match = self.open_match
        if not match or match.status != Match.Status.WAITING:
            return []
        return [
            side for side, ready in zip(self.sides, match.state.ready, strict=True) if not ready
        ]

    @property
    def is_late(self) -> bool:
        match = self.open_match
        if (
            match is None
            or not match.state.rules.compulsory
            or correspondence_turn(self.terms.clock)
        ):
            return False
        waited = timezone.now() - max(match.created_at, self.scheduled_at or match.created_at)
        return waited > _LATE_AFTER and bool(self.absent) and not self.is_paused

    @property
    def is_being_analysed(self) -> bool:
        return self.is_live and any(leg.analysis_due for leg in self.legs) and not self.open_match

    @property
    def is_paused(self) -> bool:
        return self.open_match is not None and self.open_match.state.pause.paused

    @property
    def note(self) -> str:
        """What is going on, in a few words."""
        if self.hold:
            return names.waiting_for(self.hold, ", ".join(map(str, self.waits_for)))
        if not self.is_live:
            if self.fixture.re_entered:
                return _("Loser re-entered")
            if not self.fixture.counts and self.fixture.state != State.BYE:
                return _("Does not count")
            if self.row and self.row.ruling == "advance":
                return _("By ruling")
            if self.fixture.state == State.FORFEIT:
                return _("Walkover") if self.winner else _("Both forfeited")
            if self.fixture.is_drawn:
                return _("Drawn")
            if self.fixture.state == State.PLAYED and self._has_play_off:
                return _("By play-off")
            return _("Void") if self.status == "void" else ""
        if self.is_team_match and not self.draw.tournament.paused:
            if not self.boards:
                return _("Waiting for line-ups")
            return _("Captains’ play-off") if self._has_play_off else _("In play")
        if self.is_being_analysed:
            return _("Being analysed")
        if self.reporter:
            return _("Disputed") if self.row.disputed else _("Reported")
        if self.is_paused or self.draw.tournament.paused:
            return _("Paused")
        if self.absent:
            return _("Waiting for %(names)s") % {"names": ", ".join(map(str, self.absent))}
        if self.by_agreement and not self.open_match:
            if self.is_overdue or self.scheduled_at:
                return _("Overdue") if self.is_overdue else _("Time agreed")
            return _("Put off") if self.row.put_off else _("To be arranged")
        return _("Table %(number)s") % {"number": self.table} if self.table else _("In play")

    @property
    def _has_play_off(self) -> bool:
        size = self.draw.tournament.team_size
        return len(self.boards) > size and teams.is_level([b.fixture for b in self.boards[:size]])

    def minutes_left(self) -> float:
        if unplayed := [board for board in self.boards if not board.fixture.state.is_settled]:
            return max(board.minutes_left() for board in unplayed)
        whole = self.draw.minutes(self.terms, over_the_board=self.is_over_the_board)
        if not self.is_live:
            return whole
        if self.terms.best_of > 1:
            done = max(self.score or [0]) / (self.terms.best_of // 2 + 1)
        elif self.open_match:
            done = max(self.open_match.state.score) / self.terms.length
        else:
            now = timezone.now()
            done = (now - (self.row.opened_at or now)) / timedelta(minutes=whole)
        return whole * max(1 - done, 0.15)
