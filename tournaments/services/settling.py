"""Storing results one by one, at a cost that does not grow with the event.

This is a short cut to what `reconciling` would store, and the audit holds it to that.
"""

from collections.abc import Set
from typing import Any

from django.db.models import Q, QuerySet

from common.prepared import prepared
from tournaments.draws import State
from tournaments.draws.bracket_format import BracketFormat
from tournaments.draws.graphs import Onward, Seed, WinnerOf
from tournaments.models import Pairing, Tournament

from . import arrangements
from .posting import watch
from .state import leavers, outcome_of, read_legs, read_rows

_UNDECIDED = (State.PENDING, State.READY)
_SIDES = ("first", "second")


def settle(tournament: Tournament, pairing_ids: Set[int]) -> bool:
    """Store what these pairings' matches give, or say that the whole event must be laid out now.

    Where more may follow from them, the event is marked as `layout_due`.
    """
    spec, rows = tournament.spec, list(read_rows(list(pairing_ids)).values())
    if isinstance(spec, BracketFormat) and len(rows) == 1:
        return _settle_in_a_bracket(tournament, spec, rows[0])
    if any(not spec.has_plain_table or spec.is_knockout(row.flight) for row in rows):
        return False
    legs = read_legs(list(pairing_ids))
    for row in rows:
        outcome = outcome_of(tournament, row, legs.get(row.id, ()))
        if State(row.state).is_settled or row.put_off or row.board or spec.is_timed:
            tournament.layout_due = True
        if outcome is None:
            continue
        _store(row.id, state=outcome.state, winner=outcome.winner)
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


def _settle_in_a_bracket(tournament: Tournament, spec: BracketFormat, row: Any) -> bool:
    """Only the usual case: a match is played, and its players go on to meet real opponents."""
    sequel = spec.sequel_of(row.key, len(tournament.seeds), tournament.seat_swaps)
    is_usual = row.state == State.READY and not (row.put_off or tournament.layout_due)
    if not (sequel and is_usual) or tournament.has_boards or tournament.re_entered:
        return False
    outcome = outcome_of(tournament, row, read_legs([row.id]).get(row.id, ()))
    if not outcome or outcome.state != State.PLAYED or leavers(tournament):
        return False
    if sequel.needs_earlier_matches and not all(map(_any_played, outcome.players)):
        return False
    onward = sequel.seats
    feeders = [seat.opposite.key for seat in onward if not isinstance(seat.opposite, Seed)]
    near = {each.key: each for each in _keyed(tournament, [s.node.key for s in onward] + feeders)}
    if row.key in feeders or not all(_meets_somebody(seat, near) for seat in onward):
        return False
    _store(row.id, state=outcome.state, winner=outcome.winner)
    if tournament.plays_by_agreement(row.put_off):
        arrangements.close(tournament, [row.id])
    [loser] = set(outcome.players) - {outcome.winner}
    for seat in onward:
        ahead = near[seat.node.key]
        state = State.READY if ahead.first_id or ahead.second_id else State.PENDING
        seated = {_SIDES[seat.side]: outcome.winner if seat.is_the_winners else loser}
        _store(ahead.id, state=state, **seated)
    return True


def _store(pairing_id: int, **columns: Any) -> None:
    watch([pairing_id])
    Pairing.objects.filter(pk=pairing_id).update(**columns)


def _meets_somebody(seat: Onward, near: dict[str, Any]) -> bool:
    """An empty seat opposite may be a bye, which would move the player on again."""
    ahead, source = near[seat.node.key], seat.opposite
    if ahead.state != State.PENDING or isinstance(source, Seed):
        return False
    if ahead.first_id or ahead.second_id:
        return True
    feeder = near[source.key].state
    return feeder == State.READY or (feeder == State.PENDING and isinstance(source, WinnerOf))


@prepared
def _any_played(entry_id: int) -> QuerySet[Pairing, int]:
    own = Pairing.objects.filter(Q(first=entry_id) | Q(second=entry_id), state=State.PLAYED)
    return own.order_by().values_list("pk", flat=True)[:1]


@prepared
def _keyed(tournament: Tournament, keys: list[str]) -> QuerySet[Any]:
    found = Pairing.objects.filter(tournament=tournament, key__in=keys).order_by()
    return found.values_list("id", "key", "state", "first_id", "second_id", named=True)


def _call_next(entry_id: int) -> None:
    pairing = _queue(entry_id).first()
    if pairing and pairing.state == State.PENDING:
        opponent = pairing.second_id if pairing.first_id == entry_id else pairing.first_id
        if opponent and _queue(opponent).first() == pairing:
            _store(pairing.pk, state=State.READY)


def _queue(entry_id: int) -> QuerySet[Pairing]:
    """An entry's matches that wait their turn, the next first."""
    own = Pairing.objects.filter(Q(first=entry_id) | Q(second=entry_id))
    return own.filter(state__in=_UNDECIDED, put_off=False).order_by("round")
