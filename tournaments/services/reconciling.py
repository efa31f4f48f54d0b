"""Bring the stored pairings, status and places into line with the draw."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from tournaments.draws import Fixture, Layout, Seat, Standing, State
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.notices.base import about
from tournaments.notices.events import PlayOffNeeded
from tournaments.notices.pairings import PairingOff

from . import legs
from .state import LAID_OUT, Snapshot, snapshot


def reconcile(tournament: Tournament, author: Player | None) -> list[str]:
    """Gives a sentence for each result, ruling and match in play that this had to undo."""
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
    undone = _undo(reseated, needless, author)
    if reseated:
        seen = _look(tournament)
    _store(seen)
    _ask_for_play_offs(seen)
    _conclude(tournament, seen.layout)
    return undone


def _look(tournament: Tournament) -> Snapshot:
    """Tie-breaks take most of a large table's time, and mostly matter only at the end."""
    seen = snapshot(tournament)
    if seen.spec.seats_by_table or not seen.spec.tie_breaks:
        return seen
    quick = replace(seen, spec=replace(seen.spec, tie_breaks=()))
    return seen if quick.layout.finished else quick


def _undo(reseated: list[int], needless: list[int], author: Player | None) -> list[str]:
    """Clear pairings whose players change, and call off matches that no longer decide anything."""
    if not reseated and not needless:
        return []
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
    lines += voided_reports(pairings)
    for leg in found:
        legs.strike(leg, author, _("An earlier result or the draw changed."))
    for pairing in pairings:
        if pairing.opened_at or pairing.is_settled:
            activity.record(PairingOff(**about(pairing), actor=author))
    clear(reseated)
    return lines


def voided_reports(pairings: Iterable[Pairing]) -> list[str]:
    line = _("The result reported for %(pairing)s will be void.")
    return [line % {"pairing": each} for each in pairings if each.reported_by is not None]


def clear(pairing_ids: list[int]) -> None:
    """Forget all that was said about the players who sat in these pairings."""
    Pairing.objects.filter(pk__in=pairing_ids).update(
        ruling="",
        ruled_for=None,
        opened_at=None,
        put_off=False,
        mode="",
        head_start=None,
    )
    legs.forget_reports(pairing_ids)


def _store(seen: Snapshot) -> None:
    new = []
    changed = defaultdict(list)
    reopened = []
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
            if State(row.state).is_settled and not fixture.state.is_settled:
                reopened.append(row.id)
            differences = zip(LAID_OUT, values, strict=True)
            changed[tuple((k, v) for k, v in differences if getattr(row, k) != v)].append(row.id)
    Pairing.objects.bulk_create(new, 500)
    for update, ids in changed.items():
        Pairing.objects.filter(pk__in=ids).update(**dict(update))
    spare_from_deadline(seen.tournament, reopened)


def spare_from_deadline(tournament: Tournament, pairing_ids: list[int]) -> None:
    """A match that is to be played after all is put off, or the deadline would end it at once."""
    if tournament.is_past_deadline:
        Pairing.objects.filter(pk__in=pairing_ids).update(put_off=True)


def _is_called(seen: Snapshot, row: Any) -> bool:
    """Whether its players may have sat down to it, so that its terms can no longer change."""
    by_agreement = seen.tournament.plays_by_agreement(row.put_off)
    spoken_of = row.reported_by is not None or row.head_start is not None
    return row.id in seen.legs or spoken_of or (row.opened_at is not None and not by_agreement)


def _values(seen: Snapshot, fixture: Fixture, row: Any) -> tuple[Any, ...]:
    if row is not None and _is_called(seen, row):
        terms = (row.length, row.clock, row.best_of)
    else:
        terms = seen.schedule.terms(fixture.flight, fixture.round)
    return (*map(_entry, (*fixture.seats, fixture.winner)), fixture.state.value, *terms)


def _entry(seat: Seat) -> int | None:
    return seat if isinstance(seat, int) else None


def _ask_for_play_offs(seen: Snapshot) -> None:
    """Tell the directors of each group that has just ended in a tie which they must settle."""
    for number in seen.layout.play_offs_due:
        rows = [seen.rows.get(f.key) for f in seen.layout.fixtures if f.group == number]
        if any(row and not State(row.state).is_settled for row in rows):
            activity.record(PlayOffNeeded(subject=seen.tournament, group=number))


def _conclude(tournament: Tournament, layout: Layout) -> None:
    """Finish the event, or take it up again after a correction."""
    if layout.finished:
        contested = layout.was_contested
        placed = [
            Entry(
                pk=s.entrant,
                place=s.place,
                wins=s.wins - s.byes,
                took_part=_took_part(s, contested),
            )
            for s in layout.standings
        ]
        Entry.objects.bulk_update(placed, ["place", "wins", "took_part"], 200)
    elif tournament.is_finished:
        tournament.entries.update(place=None, wins=0, took_part=True)
    tournament.status = Tournament.Status.FINISHED if layout.finished else Tournament.Status.RUNNING
    tournament.finished_at = (tournament.finished_at or timezone.now()) if layout.finished else None
    tournament.round_due = layout.round_due
    tournament.layout_due = False


def _took_part(row: Standing, contested: bool) -> bool:
    """Whether somebody played, or was there to be given walkovers while others played."""
    unbeaten = row.wins > row.byes and not row.losses
    return row.played > 0 or (contested and (row.place == 1 or unbeaten))
