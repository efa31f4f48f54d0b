"""An event as its pages see it: its cards, and how long it has to go."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from tournaments.clocks import correspondence_turn
from tournaments.draws import Fixture, Flight, re_entry, timing
from tournaments.models import Entry, Member, Tournament

from . import forecast
from .cards import Card
from .event import Event, present_members

NEXT_MATCHES = 64


class Draw(Event):
    """An event with a card for each of its pairings."""

    def cards_for(self, fixtures: Iterable[Fixture]) -> list[Card]:
        return [Card(self, fixture) for fixture in fixtures]

    @cached_property
    def live(self) -> list[Fixture]:
        """What is being played, or can be. Where players agree their times, the former first."""
        if self.tournament.status == Tournament.Status.CANCELLED:
            return []
        begun = [card.fixture for card in self.cards_for(self.fixtures.under_way) if card.is_live]
        both = (
            [*begun, *self.fixtures.playable]
            if self.tournament.is_over_days
            else [*self.fixtures.playable, *begun]
        )
        return list({fixture.key: fixture for fixture in both}.values())

    @property
    def no_shows(self) -> list[Entry]:
        """Those withdrawn from a Swiss for missing this round or the last, who may yet come."""
        recent = len(self.seen.field.rounds) - 1
        missing = [e for e in self.field if e.missed_round and e.missed_round >= recent]
        return missing if self.tournament.is_running else []

    @cached_property
    def re_entrants(self) -> list[Entry]:
        """Those who could re-enter now."""
        if not self.tournament.takes_re_entries:
            return []
        ids = re_entry.likely(self.seen.field, self.seen.layout, self.tournament.re_entries_allowed)
        return [self.entries[pk] for pk in ids if pk in self.entries]

    def card(self, pairing_id: int) -> Card:
        if fixture := self.fixtures.by_id.get(pairing_id):
            return Card(self, fixture)
        raise NotFound(_("There is no such pairing."))

    def cards_of(self, entry: Entry) -> list[Card]:
        return self.cards_for(self.fixtures.by_entrant.get(entry.pk, ()))

    def next_of(self, entry: Entry | None) -> list[Card]:
        """Their next match, and the first few of any others that they can play now."""
        if not (entry and entry.plays and self.tournament.is_running):
            return []
        own = (Card(self, fixture) for fixture in self.fixtures.by_entrant.get(entry.pk, ()))
        due = (card for card in own if card.id and (card.is_live or card.status == "pending"))
        return [card for n, card in enumerate(islice(due, NEXT_MATCHES)) if card.is_live or not n]

    @cached_property
    def time_left(self) -> timedelta | None:
        """A rough figure; none for an event that is over, or played as the players agree."""
        tournament = self.tournament
        if not self.fixtures.all or tournament.finished_at or tournament.is_over_days:
            return None
        if correspondence_turn(tournament.clock):
            return None
        seen = self.seen
        if seen.spec.is_timed:
            end = tournament.closes_at
            whole = timedelta(minutes=seen.spec.minutes_open())
            return max(end - timezone.now(), timedelta()) if end else whole
        shares_a_room = tournament.part_of_id or tournament.tables
        minutes = self.minutes_in_the_room if shares_a_room else self._longest_chain()
        if minutes is None:
            return None
        if shares_a_room and self.is_preview and tournament.starts_at:
            minutes -= max(0, (tournament.starts_at - timezone.now()).total_seconds() / 60)
        return timedelta(minutes=5 * max(1, round(minutes / 5)))

    @cached_property
    def minutes_in_the_room(self) -> float | None:
        """From now, with the tables and sessions that it has."""
        return forecast.minutes_left(forecast.with_its_open(self)).get(self.tournament.pk)

    def _longest_chain(self) -> float:
        tournament, seen = self.tournament, self.seen
        return timing.minutes_left(
            seen.spec,
            seen.field,
            seen.layout,
            lambda fixture: Card(self, fixture).minutes_left(),
            lambda number: self.minutes(
                seen.schedule.terms(Flight.MAIN, number), over_the_board=not tournament.is_online
            ),
        )

    @cached_property
    def last_deadline(self) -> datetime | None:
        """When an event over days will be over. Before the start, if it has these entrants."""
        tournament = self.tournament
        if tournament.finished_at or tournament.is_standing or not tournament.is_over_days:
            return None
        if not self.fixtures.all:
            return tournament.deadline
        own = (self.seen.rows[each.key].deadline for each in self.fixtures.playable)
        return max([self.seen.timetable.finish, *filter(None, own)])

    @property
    def expected_finish(self) -> datetime | None:
        if self.time_left is None:
            return self.last_deadline
        now = timezone.now()
        start = max(now, self.tournament.starts_at or now) if self.is_preview else now
        finish = (start + self.time_left).replace(second=0, microsecond=0)
        return finish + timedelta(minutes=-finish.minute % 5)


class OwnDraw(Draw):
    """Enough of a started event for one player's cards: it reads only them and their opponents."""

    def __init__(self, tournament: Tournament, player: Player) -> None:
        super().__init__(tournament)
        self.player = player

    def members(self) -> list[Member]:
        if self.tournament.has_teams:
            return super().members()
        present = present_members(self.tournament)
        own = list(present.filter(player=self.player).values_list("entry", flat=True))
        fixtures = [each for pk in own for each in self.fixtures.by_entrant.get(pk, ())]
        return list(present.filter(entry__in=set(own).union(*(f.players for f in fixtures))))
