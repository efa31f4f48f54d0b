"""An open in the terms of its pages and its API."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils import timezone

from accounts.models import Player
from common.sorting import in_order
from tournaments.models import Entry, Open, Session, Tournament
from tournaments.models.opens import next_call
from tournaments.services import registration

from . import forecast
from .cards import Card
from .draw import Draw

_LATEST = 8


@dataclass(frozen=True)
class Registrant:
    player: Player
    entries: list[Entry]

    @property
    def to_check_in(self) -> list[Entry]:
        """Their entries in the events that have not started, and will ask whether they are here."""
        return [e for e in self.entries if e.tournament.is_open and e.tournament.check_in]

    @property
    def is_here(self) -> bool:
        return all(entry.checked_in for entry in self.to_check_in)


class Programme:
    """An open's events, read once."""

    def __init__(self, open_: Open) -> None:
        self.open = open_

    @cached_property
    def draws(self) -> list[Draw]:
        """The divisions, and then the side events. A cancelled event is left out."""
        events = self.open.events.exclude(status=Tournament.Status.CANCELLED)
        found = [Draw(each) for each in sorted(events, key=lambda each: each.running_order)]
        for draw in found:
            draw.tournament.club = self.open.club
        return found

    @cached_property
    def timed_draws(self) -> list[Draw]:
        """The same, with one estimate of their finishes made for them all."""
        sure = [d for d in self.draws if not (d.tournament.blitz_size and d.tournament.is_open)]
        minutes = forecast.minutes_left(sure) if sure else {}
        for draw in self.draws:
            draw.minutes_in_the_room = minutes.get(draw.tournament.pk)
        return self.draws

    @property
    def running(self) -> list[Draw]:
        return [draw for draw in self.draws if draw.tournament.is_running]

    @property
    def enterable(self) -> list[Draw]:
        """Teams enter on their event's own page."""
        return [d for d in self.draws if d.tournament.is_open and not d.tournament.has_teams]

    @cached_property
    def timetable(self) -> list[Session]:
        return list(self.open.sessions.all())

    @property
    def resumes_at(self) -> datetime | None:
        """When matches will be called again, if they are not being called now."""
        now = timezone.now()
        return moment if (moment := next_call(self.timetable, now)) > now else None

    @property
    def expected_finish(self) -> datetime | None:
        sitting = (draw for draw in self.timed_draws if draw.time_left is not None)
        return max(filter(None, (draw.expected_finish for draw in sitting)), default=None)

    @cached_property
    def _playable(self) -> list[Card]:
        return [card for draw in self.running for card in draw.cards_for(draw.live)]

    @property
    def in_play(self) -> list[Card]:
        """By table. A match that its players arrange counts only once it is open."""
        called = [c for c in self._playable if not c.hold and (c.open_match or not c.by_agreement)]
        return sorted(called, key=lambda card: (card.table is None, card.table))

    @property
    def waiting(self) -> list[Card]:
        return [card for card in self._playable if card.hold]

    @property
    def free_tables(self) -> list[int]:
        taken = {card.table for card in self._playable}
        return [number for number in range(1, (self.open.tables or 0) + 1) if number not in taken]

    @property
    def latest(self) -> list[Card]:
        started = (draw for draw in self.draws if not draw.is_preview)
        cards = [card for d in started for card in d.cards_for(d.fixtures.decided[:_LATEST])]
        cards.sort(key=lambda card: card.legs[-1].receipt_id or 0 if card.legs else 0, reverse=True)
        return cards[:_LATEST]

    @cached_property
    def registrants(self) -> list[Registrant]:
        """By name."""
        found: dict[int, Registrant] = {}
        for entry in (entry for draw in self.draws for entry in draw.entrants):
            if entry.status != Entry.Status.INVITED:
                player = entry.player
                found.setdefault(player.pk, Registrant(player, [])).entries.append(entry)
        return in_order(found.values(), lambda each: each.player.name)

    def registrant(self, player_id: int | None) -> Registrant | None:
        return next((each for each in self.registrants if each.player.pk == player_id), None)

    def may_check_in(self, registrant: Registrant | None) -> bool:
        due = registrant.to_check_in if registrant and not registrant.is_here else []
        return registration.check_in_is_open(due)

    def matches_of(self, player_id: int | None) -> list[tuple[Card, Entry]]:
        """A player's next match in each event, with their entry. What is called comes first."""
        own = [(draw, draw.entry_by_player.get(player_id or 0)) for draw in self.running]
        found = [(card, entry) for draw, entry in own if entry for card in draw.next_of(entry)]
        return sorted(found, key=lambda each: (not each[0].is_live, not each[0].hold))

    def re_entries_of(self, player_id: int | None) -> list[Entry]:
        return [e for draw in self.running for e in draw.re_entrants if e.player.pk == player_id]
