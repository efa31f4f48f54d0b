"""The card of one pairing, at a cost that does not grow with its event."""

from games.models import Match
from tournaments.draws import UNDECIDED, Field, Fixture, Flight, State
from tournaments.models import Pairing
from tournaments.services.state import Snapshot, read_legs, read_rows

from .cards import Card
from .draw import Draw
from .event import Event
from .fixtures import Fixtures


def card_of(pairing: Pairing) -> Card:
    """For the API. It knows nothing of the other pairings, and so neither its stage nor number."""
    tournament = pairing.tournament
    rows = read_rows([pairing.pk])
    row = rows[pairing.key]
    seats = row.first_id, row.second_id
    entries = list(tournament.entries.filter(pk__in=seats, left_at=None).with_players())
    # Byes, empty seats, leavers and the timetable are matters of the whole draw.
    is_undated = tournament.is_over_days and not tournament.deadline_for(row)
    if len(entries) < 2 or tournament.has_teams or tournament.layout_due or is_undated:
        return Draw(tournament).card(pairing.pk)
    fixture = Fixture(
        row.key, Flight(row.flight), row.round, row.index, seats, State(row.state), group=row.group
    )
    fixture.winner = row.winner_id or UNDECIDED
    legs = read_legs([pairing.pk])
    event, own = Event(tournament), legs.get(pairing.pk, ())
    event.everyone = entries
    event.fixtures = Fixtures(Snapshot(tournament, tournament.spec, Field(()), {}, rows, legs))
    event.open_matches = Match.objects.in_bulk([leg.match_id for leg in own if not leg.receipt_id])
    return Card(event, fixture)
