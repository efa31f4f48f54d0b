"""Storing a table's results one by one, at a cost that does not grow with the event.

This is a short cut to what `reconciling` would store, and the audit holds it to that.
"""

from collections.abc import Set

from django.db.models import Q, QuerySet

from tournaments.draws import State
from tournaments.models import Leg, Pairing, Tournament

from . import arrangements
from .state import outcome_of, read_legs, read_rows

_UNDECIDED = (State.PENDING, State.READY)


def settle(tournament: Tournament, pairing_ids: Set[int]) -> bool:
    """Store what these pairings' matches give, or say that the whole event must be laid out now.

    Where more may follow from them, the event is marked as `layout_due`.
    """
    spec, rows = tournament.spec, read_rows(Pairing.objects.filter(pk__in=pairing_ids)).values()
    if any(not spec.has_plain_table or spec.is_knockout(row.flight) for row in rows):
        return False
    legs = read_legs(Leg.objects.filter(pairing__in=pairing_ids))
    for row in rows:
        outcome = outcome_of(tournament, row, legs.get(row.id, ()))
        if State(row.state).is_settled or row.put_off or row.board or spec.is_timed:
            tournament.layout_due = True
        if outcome is None:
            continue
        Pairing.objects.filter(pk=row.id).update(state=outcome.state, winner=outcome.winner)
        if tournament.plays_by_agreement(row.put_off):
            arrangements.close(tournament, [row.id])
        if row.board:
            continue
        if spec.calls_in_turn():
            for entry_id in outcome.players:
                _call_next(entry_id)
        table = tournament.pairings.filter(state__in=_UNDECIDED, put_off=False, group=row.group)
        if outcome.state != State.PLAYED or not table.exists():
            tournament.layout_due = True
    return True


def _call_next(entry_id: int) -> None:
    pairing = _queue(entry_id).first()
    if pairing and pairing.state == State.PENDING:
        opponent = pairing.second_id if pairing.first_id == entry_id else pairing.first_id
        if opponent and _queue(opponent).first() == pairing:
            Pairing.objects.filter(pk=pairing.pk).update(state=State.READY)


def _queue(entry_id: int) -> QuerySet[Pairing]:
    """An entry's matches that wait their turn, the next first."""
    own = Pairing.objects.filter(Q(first=entry_id) | Q(second=entry_id))
    return own.filter(state__in=_UNDECIDED, put_off=False).order_by("round")
