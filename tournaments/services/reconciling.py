"""Bring the stored pairings, status and places into line with the draw."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from tournaments.draws import Fixture, Format, Layout, Seat
from tournaments.models import Entry, Leg, Pairing, Tournament

from . import legs
from .access import Consequences
from .state import LAID_OUT, Snapshot, snapshot


def reconcile(tournament: Tournament, author: Player | None, *, confirm: bool) -> None:
    """Raises `Consequences` rather than undo a match that has begun, unless told to."""
    seen = _look(tournament)
    reseated = [
        row.id
        for fixture in seen.layout.fixtures
        if (row := seen.rows.get(fixture.key))
        and (row.first_id, row.second_id) != tuple(map(_entry, fixture.seats))
        and row.first_id
        and row.second_id
    ]
    settled = {
        seen.rows[f.key].id
        for f in seen.layout.fixtures
        if f.state.is_settled and f.key in seen.rows
    }
    needless = [pk for pk, own in seen.legs.items() if pk in settled and not own[-1].receipt_id]
    _undo(reseated, needless, author, confirm)
    if reseated:
        seen = _look(tournament)
    _store(seen)
    _conclude(tournament, seen.layout)


def _look(tournament: Tournament) -> Snapshot:
    """Tie-breaks take most of a large table's time, and outside groups matter only at the end."""
    seen = snapshot(tournament)
    if tournament.kind == Format.GROUPS or not seen.spec.tie_breaks:
        return seen
    quick = replace(seen, spec=replace(seen.spec, tie_breaks=()))
    return seen if quick.layout.finished else quick


def _undo(reseated: list[int], needless: list[int], author: Player | None, confirm: bool) -> None:
    """Clear pairings whose players change, and call off matches that no longer decide anything."""
    if not reseated and not needless:
        return
    doomed = Leg.objects.filter(pairing__in=reseated) | Leg.objects.filter(
        pairing__in=needless, receipt=None
    )
    found = list(doomed.select_related("match", "pairing"))
    lines = [
        _("The result of %(pairing)s will be void.") % {"pairing": leg.pairing}
        if leg.receipt_id
        else _("%(pairing)s is in play, and will be called off.") % {"pairing": leg.pairing}
        for leg in found
        if legs.has_begun(leg)
    ]
    pairings = Pairing.objects.filter(pk__in=reseated)
    lines += [
        _("The ruling on %(pairing)s will be void.") % {"pairing": pairing}
        for pairing in pairings.exclude(ruling="")
    ]
    lines += [
        _("The result reported for %(pairing)s will be void.") % {"pairing": pairing}
        for pairing in pairings.exclude(reported_by=None)
    ]
    if lines and not confirm:
        raise Consequences(list(dict.fromkeys(lines)))
    for leg in found:
        legs.strike(leg, author, _("An earlier result or the draw changed."))
    clear(reseated)


def clear(pairing_ids: list[int]) -> None:
    """Forget all that was said about the players who sat in these pairings."""
    Pairing.objects.filter(pk__in=pairing_ids).update(
        ruling="",
        ruled_for=None,
        opened_at=None,
        put_off=False,
        mode="",
        head_start=None,
        **legs.NO_REPORT,
    )


def _store(seen: Snapshot) -> None:
    new = []
    changed = defaultdict(list)
    for fixture in seen.layout.fixtures:
        row = seen.rows.get(fixture.key)
        values = _values(seen, fixture, row)
        if row is None:
            new.append(
                Pairing(
                    tournament=seen.tournament,
                    key=fixture.key,
                    flight=fixture.flight,
                    round=fixture.round,
                    index=fixture.index,
                    group=fixture.group,
                    **dict(zip(LAID_OUT, values, strict=True)),
                )
            )
        elif values != row[-len(LAID_OUT) :]:
            differences = zip(LAID_OUT, values, strict=True)
            changed[tuple((k, v) for k, v in differences if getattr(row, k) != v)].append(row.id)
    Pairing.objects.bulk_create(new, 500)
    for update, ids in changed.items():
        Pairing.objects.filter(pk__in=ids).update(**dict(update))


def _values(seen: Snapshot, fixture: Fixture, row: Any) -> tuple[Any, ...]:
    # Terms may change until a pairing has its first match.
    if row is not None and row.id in seen.legs:
        terms = (row.length, row.clock, row.best_of)
    else:
        terms = seen.schedule.terms(fixture.flight, fixture.round)
    return (*map(_entry, (*fixture.seats, fixture.winner)), fixture.state.value, *terms)


def _entry(seat: Seat) -> int | None:
    return seat if isinstance(seat, int) else None


def _conclude(tournament: Tournament, layout: Layout) -> None:
    """Finish the event, or take it up again after a correction."""
    if layout.finished:
        placed = [
            Entry(pk=s.entrant, place=s.place, wins=s.wins - s.byes) for s in layout.standings
        ]
        Entry.objects.bulk_update(placed, ["place", "wins"], 200)
    elif tournament.is_finished:
        tournament.entries.update(place=None, wins=0)
    tournament.status = Tournament.Status.FINISHED if layout.finished else Tournament.Status.RUNNING
    tournament.finished_at = (tournament.finished_at or timezone.now()) if layout.finished else None
    tournament.round_due = layout.round_due
