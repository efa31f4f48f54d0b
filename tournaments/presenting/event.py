"""An event's entries and fixtures, read once, for its cards to draw on."""

from collections import Counter, defaultdict
from functools import cached_property

from django.utils.translation import gettext as _

from games.models import Match
from tournaments.draws import BYE, Fixture, Flight
from tournaments.models import Entry, Tournament
from tournaments.services.seeding import seeded
from tournaments.services.state import Snapshot, preview, snapshot
from tournaments.terms import Terms

_LETTERS = {Flight.MAIN: "M", Flight.CONSOLATION: "C", Flight.SECOND: "S", Flight.LAST_CHANCE: "L"}
_MINUTES_A_POINT = {"over_the_board": 9, "online": 5}
_CHANGE_OVER = 4


class Event:
    """Before the start it is a preview of those entered so far."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.everyone = list(tournament.entries.with_players())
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
    def fixtures(self) -> dict[str, Fixture]:
        return {fixture.key: fixture for fixture in self.seen.layout.fixtures}

    def terms(self, fixture: Fixture) -> Terms:
        if row := self.seen.rows.get(fixture.key):
            return Terms(row.length, row.clock, row.best_of)
        return self.seen.schedule.terms(fixture.flight, fixture.round)

    @cached_property
    def round_terms(self) -> dict[tuple[Flight, int], Terms]:
        """What most of each round's matches are played to."""
        counts: dict[tuple[Flight, int], Counter[Terms]] = defaultdict(Counter)
        for fixture in self.seen.layout.fixtures:
            counts[fixture.flight, fixture.round][self.terms(fixture)] += BYE not in fixture.seats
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
        if not self.seen.spec.shows_seeds or tournament.seeding == Tournament.Seeding.RANDOM:
            return {}
        return {pk: number for number, pk in enumerate(self.seen.field.seeds, 1) if pk}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """Such as M9 and C3. Byes are counted, so that no number ever changes."""
        counts: Counter[str] = Counter()
        found = {}
        for fixture in self.seen.layout.fixtures:
            if self.seen.spec.is_knockout(fixture.flight):
                counts[letter := _LETTERS.get(fixture.flight, "F")] += 1
                found[fixture.key] = f"{letter}{counts[letter]}"
        return found

    def source(self, fixture: Fixture, side: int) -> str:
        """Where an undecided seat's player will come from, looking back through byes."""
        if key := fixture.losers_of[side]:
            return _("Loser of %(match)s") % {"match": self.numbers[key]}
        if key := fixture.winners_of[side]:
            feeder = self.fixtures[key]
            if BYE in feeder.seats:
                return self.source(feeder, 1 - feeder.seats.index(BYE))
            return _("Winner of %(match)s") % {"match": self.numbers[key]}
        return _("Qualifier") if fixture.flight == Flight.MAIN else _("First-match loser")

    def minutes(self, terms: Terms, *, over_the_board: bool) -> float:
        pace = _MINUTES_A_POINT["over_the_board" if over_the_board else "online"]
        # A series seldom goes its full distance.
        return (terms.length * pace + _CHANGE_OVER) * (1 + 0.75 * (terms.best_of - 1))
