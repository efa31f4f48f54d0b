"""Each fixture with its names, score and status."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games.models import Match
from tournaments import names
from tournaments.draws import BYE, Fixture, Flight, State, timing
from tournaments.models import Entry, Tournament
from tournaments.services.seeding import seeded
from tournaments.services.state import Snapshot, preview, series_tally, snapshot
from tournaments.terms import Terms

_STATUSES = {State.PLAYED: "finished", State.FORFEIT: "finished"}
_LETTERS = {Flight.MAIN: "M", Flight.CONSOLATION: "C", Flight.SECOND: "S", Flight.LAST_CHANCE: "L"}
_MINUTES_A_POINT = {"over_the_board": 9, "online": 5}
_CHANGE_OVER = 4
_LATE_AFTER = timedelta(minutes=2)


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


class Card:
    """A pairing as it is shown. In a preview it has no row, and so no `id`."""

    def __init__(self, draw: "Draw", fixture: Fixture) -> None:
        self.draw, self.fixture = draw, fixture
        self.row: Any = draw.seen.rows.get(fixture.key)
        self.id: int | None = self.row.id if self.row else None
        self.legs = draw.seen.legs.get(self.id or 0, [])
        self.flight, self.round, self.group = fixture.flight, fixture.round, fixture.group

    def __str__(self) -> str:
        return " – ".join(map(str, self.sides))

    @property
    def url(self) -> str:
        return reverse("tournaments:pairing", args=[self.id]) if self.id else ""

    @property
    def terms(self) -> Terms:
        if self.row:
            return Terms(self.row.length, self.row.clock, self.row.best_of)
        return self.draw.seen.schedule.terms(self.flight, self.round)

    @property
    def stage(self) -> str:
        last = self.draw.seen.schedule.last[self.flight]
        return names.stage_name(
            self.draw.tournament.kind, self.flight, self.round, last, self.group
        )

    @property
    def number(self) -> str:
        return self.draw.numbers.get(self.fixture.key, "")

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

    @property
    def status(self) -> str:
        state = self.fixture.state
        if self.draw.tournament.status == Tournament.Status.CANCELLED and not state.is_settled:
            return "void"
        if self.open_match and self.open_match.status != Match.Status.WAITING:
            return "playing"
        return _STATUSES.get(state, state.value)

    @property
    def is_live(self) -> bool:
        return self.id is not None and self.status in ("ready", "playing")

    @property
    def is_walkover(self) -> bool:
        return self.fixture.state == State.FORFEIT

    @property
    def is_over_the_board(self) -> bool:
        mode = (self.row and self.row.mode) or self.draw.tournament.mode
        guests = any(self.draw.entries[pk].player.is_guest for pk in self.fixture.players)
        return guests or mode == Tournament.Mode.OVER_THE_BOARD

    @property
    def by_agreement(self) -> bool:
        return bool(self.draw.tournament.deadline or (self.row and self.row.put_off))

    @property
    def winner(self) -> Entry | None:
        return next((side.entry for side in self.sides if side.won), None)

    @cached_property
    def score(self) -> list[int] | None:
        """Points, or a series' own tally."""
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
            return Side(None, _("Bye") if seat is BYE else self.draw.source(fixture, side))
        won = fixture.winner == seat
        lost = not won and fixture.state in (State.PLAYED, State.FORFEIT)
        if fixture.state == State.FORFEIT:
            score = _("w/o") if won else ""
        else:
            score = str(self.score[side]) if self.score else "✓" if won else ""
        return Side(self.draw.entries[seat], "", self.draw.seed_of.get(seat), won, lost, score)

    @property
    def reporter(self) -> Side | None:
        reported = self.row and self.row.reported_by is not None
        return self.sides[self.row.reported_by] if reported else None

    @property
    def reported_winner(self) -> Side | None:
        return self.sides[self.row.reported_winner] if self.reporter else None

    @property
    def needs_ruling(self) -> bool:
        """Disputed, or reported against somebody who has no account to confirm it with."""
        accounts = all(side.entry and side.entry.player.user_id for side in self.sides)
        return self.is_live and bool(self.reporter) and (self.row.disputed or not accounts)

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
        waited = match is not None and timezone.now() - match.created_at > _LATE_AFTER
        return waited and bool(self.absent) and not self.by_agreement and not self.is_paused

    @property
    def is_being_analysed(self) -> bool:
        return self.is_live and any(leg.analysis_due for leg in self.legs) and not self.open_match

    @property
    def is_paused(self) -> bool:
        return self.open_match is not None and self.open_match.state.pause.paused

    @property
    def note(self) -> str:
        """What is going on, in a few words."""
        if not self.is_live:
            if self.row and self.row.ruling == "advance":
                return _("By ruling")
            if self.fixture.state == State.FORFEIT:
                return _("Walkover") if self.winner else _("Both forfeited")
            return _("Void") if self.status == "void" else ""
        if self.is_being_analysed:
            return _("Being analysed")
        if self.reporter:
            return _("Disputed") if self.row.disputed else _("Reported")
        if self.is_paused or self.draw.tournament.paused:
            return _("Paused")
        if self.absent:
            return _("Waiting for %(names)s") % {"names": ", ".join(map(str, self.absent))}
        if self.by_agreement and not self.open_match:
            return _("Put off") if self.row.put_off else _("To be arranged")
        return _("In play")

    def minutes_left(self) -> float:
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


class Draw:
    """One event, read once. Before the start it is a preview of those entered so far."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.everyone = list(tournament.entries.select_related("player"))
        self.entries = {entry.pk: entry for entry in self.everyone}
        self.is_preview = not tournament.seeds

    @cached_property
    def field(self) -> list[Entry]:
        """Those who play, best seed first."""
        if self.is_preview:
            return seeded(self.tournament, [e for e in self.everyone if e.is_in])
        return [self.entries[pk] for pk in self.tournament.seeds if pk in self.entries]

    @cached_property
    def seen(self) -> Snapshot:
        if self.is_preview:
            return preview(self.tournament, [entry.pk for entry in self.field])
        return snapshot(self.tournament)

    @cached_property
    def cards(self) -> list[Card]:
        """Every pairing that has a player, or will have."""
        if len(self.field) < 2:
            return []
        return [Card(self, f) for f in self.seen.layout.fixtures if f.seats != (BYE, BYE)]

    @cached_property
    def by_key(self) -> dict[str, Card]:
        return {card.fixture.key: card for card in self.cards}

    @cached_property
    def live(self) -> list[Card]:
        return [card for card in self.cards if card.is_live]

    @property
    def no_shows(self) -> list[Entry]:
        """Those in a Swiss who forfeited their last match, and so may hold up round after round."""
        if not (self.tournament.is_running and self.tournament.kind.is_paired_by_round):
            return []
        missed = {}
        for card in sorted(self.cards, key=lambda card: card.round):
            for side in card.sides:
                if card.status in ("playing", "finished") or (
                    card.absent and side not in card.absent
                ):
                    missed[side.entry] = card.is_walkover and side.lost
        still_in = {row.entrant for row in self.seen.layout.standings if row.still_in}
        return [e for e in self.field if missed.get(e) and e.is_in and e.pk in still_in]

    @cached_property
    def open_matches(self) -> dict[str, Match]:
        return Match.objects.filter(
            leg__pairing__tournament=self.tournament, leg__receipt=None
        ).in_bulk()

    @cached_property
    def seed_of(self) -> dict[int, int]:
        """Shown in a bracket, unless it was drawn by lot."""
        tournament = self.tournament
        if not tournament.kind.is_bracket or tournament.seeding == Tournament.Seeding.RANDOM:
            return {}
        return {pk: number for number, pk in enumerate(self.seen.field.seeds, 1) if pk}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """Such as M9 and C3. Byes are counted, so that no number ever changes."""
        counts: Counter[str] = Counter()
        found = {}
        for fixture in self.seen.layout.fixtures:
            if names.is_knockout(self.tournament.kind, fixture.flight):
                counts[letter := _LETTERS.get(fixture.flight, "F")] += 1
                found[fixture.key] = f"{letter}{counts[letter]}"
        return found

    def source(self, fixture: Fixture, side: int) -> str:
        """Where an undecided seat's player will come from, looking back through byes."""
        if key := fixture.losers_of[side]:
            return _("Loser of %(match)s") % {"match": self.numbers[key]}
        if key := fixture.winners_of[side]:
            feeder = self.by_key[key].fixture
            if BYE in feeder.seats:
                return self.source(feeder, 1 - feeder.seats.index(BYE))
            return _("Winner of %(match)s") % {"match": self.numbers[key]}
        return _("Qualifier") if fixture.flight == Flight.MAIN else _("First-match loser")

    def card(self, pairing_id: int) -> Card:
        for card in self.cards:
            if card.id == pairing_id:
                return card
        raise NotFound(_("There is no such pairing."))

    def entry_of(self, player: Player | None) -> Entry | None:
        return next((e for e in self.everyone if player and e.player_id == player.pk), None)

    def cards_of(self, entry: Entry | None) -> list[Card]:
        return [card for card in self.cards if entry and entry.pk in card.fixture.seats]

    def minutes(self, terms: Terms, *, over_the_board: bool) -> float:
        pace = _MINUTES_A_POINT["over_the_board" if over_the_board else "online"]
        # A series seldom goes its full distance.
        return (terms.length * pace + _CHANGE_OVER) * (1 + 0.75 * (terms.best_of - 1))

    @cached_property
    def time_left(self) -> timedelta | None:
        """A rough figure; none for an event that is over, or played as the players agree."""
        tournament = self.tournament
        if not self.cards or tournament.finished_at or tournament.deadline:
            return None
        seen = self.seen
        minutes = timing.minutes_left(
            seen.spec,
            seen.field,
            seen.layout,
            lambda fixture: self.by_key[fixture.key].minutes_left(),
            lambda number: self.minutes(
                seen.schedule.terms(Flight.MAIN, number), over_the_board=not tournament.is_online
            ),
        )
        return timedelta(minutes=5 * max(1, round(minutes / 5)))

    @property
    def expected_finish(self) -> datetime | None:
        if self.time_left is None:
            return None
        now = timezone.now()
        start = max(now, self.tournament.starts_at or now) if self.is_preview else now
        finish = (start + self.time_left).replace(second=0, microsecond=0)
        return finish + timedelta(minutes=-finish.minute % 5)
