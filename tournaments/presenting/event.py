"""An event's entries, fixtures and open matches, for its cards to draw on."""

from collections import defaultdict
from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.prepared import prepared
from games.models import Match
from tournaments import names
from tournaments.draws import BYE, Fixture, Flight
from tournaments.models import Entry, Leg, Member, Tournament
from tournaments.services.seeding import seeded
from tournaments.services.state import Snapshot, preview
from tournaments.terms import Terms

from .fixtures import Fixtures, fixtures_of

_MINUTES_A_POINT = {"over_the_board": 9, "online": 5}
_CHANGE_OVER = 4


class Event:
    """Before the start it is a preview of those entered so far.

    It keeps no cards, which point back to it, so that it is freed as soon as its page is sent.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.is_preview = tournament.started_at is None
        self._stages: dict[tuple[Flight, int, int], str] = {}

    def members(self) -> list[Member]:
        """Each with its entry, in the order of the entries."""
        return _members(self.tournament)

    @cached_property
    def everyone(self) -> list[Entry]:
        found = []
        for member in self.members():
            member.entry.player, member.entry.tournament = member.player, self.tournament
            found.append(member.entry)
        return found

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.everyone}

    @cached_property
    def entrants(self) -> list[Entry]:
        """Everyone but the people of teams."""
        return [entry for entry in self.everyone if not entry.team_id]

    @cached_property
    def rosters(self) -> dict[int, list[Entry]]:
        """Each team's people, by the id of its entry."""
        found = defaultdict(list)
        for entry in self.everyone:
            if entry.team_id:
                found[entry.team_id].append(entry)
        return dict(found)

    def roster_of(self, entry: Entry) -> list[Entry]:
        """Of this team, or of this person's."""
        return self.rosters.get(entry.team_id or entry.pk, [])

    @cached_property
    def entry_by_player(self) -> dict[int, Entry]:
        """Either of a consulting pair acts for the pair."""
        held = {entry.player.pk: entry for entry in self.everyone}
        if not self.tournament.doubles:
            return held
        paired = (each for each in self.everyone if each.team_id and each.status in Entry.WITH_TEAM)
        return held | {each.player.pk: self.entries[each.team_id or 0] for each in paired}

    def team_of(self, entry: Entry | None) -> Entry | None:
        """The team that this is, or is in."""
        if entry and entry.team_id:
            return self.entries[entry.team_id]
        return entry if entry and entry.player.is_team else None

    def entry_of(self, player: Player | None) -> Entry | None:
        return self.entry_by_player.get(player.pk) if player else None

    @cached_property
    def field(self) -> list[Entry]:
        """Those who play, best seed first."""
        if self.is_preview:
            return seeded(self.tournament, [e for e in self.everyone if e.is_in])
        return [self.entries[pk] for pk in self.tournament.seeds if pk in self.entries]

    @cached_property
    def fixtures(self) -> Fixtures:
        if self.is_preview:
            return Fixtures(preview(self.tournament, [entry.pk for entry in self.field]))
        return fixtures_of(self.tournament)

    @property
    def seen(self) -> Snapshot:
        return self.fixtures.seen

    @cached_property
    def open_matches(self) -> dict[str, Match]:
        return {match.pk: match for match in _open_in(self.tournament)}

    @cached_property
    def seed_of(self) -> dict[int, int]:
        """Shown in a bracket, unless it was drawn by lot."""
        tournament = self.tournament
        if not self.seen.spec.shows_seeds or tournament.seeding == Tournament.Seeding.RANDOM:
            return {}
        return {pk: number for number, pk in enumerate(self.seen.field.seeds, 1) if pk}

    def stage(self, flight: Flight, round_: int, group: int) -> str:
        if (key := (flight, round_, group)) not in self._stages:
            last = self.seen.schedule.last[flight]
            self._stages[key] = names.stage_name(self.seen.spec, flight, round_, last, group)
        return self._stages[key]

    def source(self, fixture: Fixture, side: int) -> str:
        """Where an undecided seat's player will come from, looking back through byes."""
        numbers = self.fixtures.numbers
        if key := fixture.losers_of[side]:
            return _("Loser of %(match)s") % {"match": numbers[key]}
        if key := fixture.winners_of[side]:
            feeder = self.fixtures.by_key[key]
            if BYE in feeder.seats:
                return self.source(feeder, 1 - feeder.seats.index(BYE))
            return _("Winner of %(match)s") % {"match": numbers[key]}
        return _("Qualifier") if fixture.flight == Flight.MAIN else _("First-match loser")

    def minutes(self, terms: Terms, *, over_the_board: bool) -> float:
        pace = _MINUTES_A_POINT["over_the_board" if over_the_board else "online"]
        # A series seldom goes its full distance.
        return (terms.length * pace + _CHANGE_OVER) * (1 + 0.75 * (terms.best_of - 1))


def present_members(tournament: Tournament) -> QuerySet[Member]:
    present = Member.objects.filter(tournament=tournament, until=None)
    # Reading these times would be a fifth of the work.
    with_entries = present.select_related("entry").defer("since", "player__created_at")
    return with_entries.order_by("entry__position", "entry_id")


_members = prepared(present_members)


@prepared
def _open_in(tournament: Tournament) -> QuerySet[Match]:
    legs = Leg.objects.filter(pairing__tournament=tournament, receipt=None)
    return Match.objects.filter(pk__in=legs.values("match"))
