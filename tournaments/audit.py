"""Whether each event's stored pairings and places are what its draw and results give."""

from collections.abc import Iterator

from django.db.models import F

from common import database
from tournaments.models import Leg, Tournament
from tournaments.services.progress import STARTED
from tournaments.services.state import snapshot


def disagreements() -> Iterator[str]:
    for pk in list(
        Tournament.objects.filter(status__in=STARTED, layout_due=False).values_list("pk", flat=True)
    ):
        with database.snapshot():
            tournament = Tournament.objects.get(pk=pk)
            faults = list(_faults(tournament))
        yield from (f"Tournament {pk} ({tournament}): {fault}." for fault in faults)


def _faults(tournament: Tournament) -> Iterator[str]:
    legs = Leg.objects.filter(pairing__tournament=tournament).exclude(receipt=None)
    for leg in legs.select_related("receipt", "match"):
        # By the match's own seats: a substitute may hold the entry by now.
        winner = None if leg.winner is None else leg.match.players[leg.winner].pk
        if leg.receipt and leg.receipt.winner_id != winner:
            yield f"match {leg.match_id} is counted for another winner than its result names"
    seen = snapshot(tournament)
    boards = tournament.pairings.filter(board__gt=0)
    for seat in ("first", "second"):
        seated = boards.exclude(**{seat: None})
        for board in seated.exclude(**{f"{seat}__team": F(f"team_match__{seat}")}):
            yield f"board {board.key} has a player who is not in its team"
    for fixture in (*seen.layout.fixtures, *seen.all_boards):
        row = seen.rows.get(fixture.key)
        due = [seat if isinstance(seat, int) else None for seat in (*fixture.seats, fixture.winner)]
        if not row or [row.first_id, row.second_id, row.winner_id, row.state] != [
            *due,
            fixture.state,
        ]:
            yield f"pairing {fixture.key} is not what the draw and the results give"
    if seen.layout.finished != tournament.is_finished:
        yield "its status does not follow from its results"
    elif tournament.is_finished:
        places = dict(tournament.entries.values_list("id", "place"))
        if any(places.get(each.entrant) != each.place for each in seen.layout.standings):
            yield "its places do not follow from its results"
