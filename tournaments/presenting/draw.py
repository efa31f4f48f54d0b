"""An event as its pages see it: its cards, and how long it has to go."""

from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from tournaments.draws import BYE, Flight, timing
from tournaments.models import Entry

from .cards import Card
from .event import Event


class Draw(Event):
    """An event with a card for each of its pairings."""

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

    def card(self, pairing_id: int) -> Card:
        for card in self.cards:
            if card.id == pairing_id:
                return card
        raise NotFound(_("There is no such pairing."))

    def entry_of(self, player: Player | None) -> Entry | None:
        return next((e for e in self.everyone if player and e.player == player), None)

    def cards_of(self, entry: Entry | None) -> list[Card]:
        return [card for card in self.cards if entry and entry.pk in card.fixture.seats]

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
