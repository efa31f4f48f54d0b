"""An event as its pages see it: its field, its cards and how long it has to go."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games.models import Match
from tournaments import names
from tournaments.draws import BYE, Fixture, Flight, timing
from tournaments.models import Entry, Tournament
from tournaments.services.seeding import seeded
from tournaments.services.state import Snapshot, preview, snapshot
from tournaments.terms import Terms

from .cards import Card

_LETTERS = {Flight.MAIN: "M", Flight.CONSOLATION: "C", Flight.SECOND: "S", Flight.LAST_CHANCE: "L"}
_MINUTES_A_POINT = {"over_the_board": 9, "online": 5}
_CHANGE_OVER = 4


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
        """Those withdrawn from a Swiss for missing this round or the last, who may yet come."""
        recent = len(self.seen.field.rounds) - 1
        missing = [e for e in self.field if e.missed_round and e.missed_round >= recent]
        return missing if self.tournament.is_running else []

    @cached_property
    def round_terms(self) -> dict[tuple[Flight, int], Terms]:
        """What most of each round's matches are played to."""
        counts: dict[tuple[Flight, int], Counter[Terms]] = defaultdict(Counter)
        for fixture in self.seen.layout.fixtures:
            terms = Card(self, fixture).terms
            counts[fixture.flight, fixture.round][terms] += BYE not in fixture.seats
        return {key: terms.most_common(1)[0][0] for key, terms in counts.items()}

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
