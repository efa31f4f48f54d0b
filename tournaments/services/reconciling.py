"""Bring the stored pairings, status and places into line with the draw."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from common.bulk import insert_like
from common.steps import giving_way
from tournaments.draws import Fixture, Layout, Seat, Standing, State
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.notices.base import about
from tournaments.notices.events import PlayOffNeeded
from tournaments.notices.pairings import PairingOff

from . import arrangements, boards, legs
from .calling import NOT_HELD
from .posting import watch
from .state import LAID_OUT, Snapshot, snapshot


@dataclass
class Differences:
    """What has to be written for the stored pairings to be as the draw has them."""

    seen: Snapshot
    reseated: list[int] = field(default_factory=list)
    needless: list[int] = field(default_factory=list)
    """Decided, but with a match still open."""
    reopened: list[int] = field(default_factory=list)
    uncalled: list[int] = field(default_factory=list)
    """Called once, but since then decided or made to wait. Their players may be elsewhere."""
    arranged: list[int] = field(default_factory=list)
    """Newly decided, of those that their players were arranging."""
    level: list[int] = field(default_factory=list)
    """Matches between teams that wait for nothing but a play-off."""
    new: list[Fixture] = field(default_factory=list)
    changed: dict[tuple[Any, ...], list[int]] = field(default_factory=lambda: defaultdict(list))
    """Pairings by the columns and values that they need."""


def differences(tournament: Tournament, around: Set[int] = frozenset()) -> Differences:
    """This only reads, and needs no lock. `around` is as for `snapshot`."""
    found = Differences(seen := _look(tournament, around))
    for fixture in giving_way((*seen.layout.fixtures, *seen.all_boards)):
        row = seen.rows.get(fixture.key)
        if row is None:
            found.new.append(fixture)
            continue
        if seen.only and not (fixture.state.is_settled or State(row.state).is_settled):
            continue  # Whose turn it is takes the whole event to tell.
        own = seen.boards.get(fixture.key)
        if own and fixture.state == State.READY and all(each.state.is_settled for each in own):
            found.level.append(row.id)
        values = _values(seen, fixture, row)
        if (
            fixture.state.is_settled
            and row.id in seen.legs
            and not seen.legs[row.id][-1].receipt_id
        ):
            found.needless.append(row.id)
        if values == row[-len(LAID_OUT) :]:
            continue
        if row.first_id and row.second_id and (row.first_id, row.second_id) != values[:2]:
            found.reseated.append(row.id)
        if State(row.state).is_settled and not fixture.state.is_settled:
            found.reopened.append(row.id)
        if row.opened_at and row.state != fixture.state and not fixture.state.is_settled:
            found.uncalled += [] if tournament.plays_by_agreement(row.put_off) else [row.id]
        is_decided = fixture.state.is_settled and not State(row.state).is_settled
        if is_decided and tournament.plays_by_agreement(row.put_off):
            found.arranged.append(row.id)
        columns = zip(LAID_OUT, values, strict=True)
        found.changed[tuple((k, v) for k, v in columns if getattr(row, k) != v)].append(row.id)
    return found


def reconcile(
    tournament: Tournament, author: Player | None, found: Differences | None = None
) -> list[str]:
    """Gives a sentence for each result, ruling and match in play that this had to undo."""
    found = found or differences(tournament)
    undone = _undo(found.reseated, found.needless, author)
    if found.reseated:
        found = differences(tournament)
    store_new(tournament, found, len(found.new))
    for update, ids in found.changed.items():
        watch(ids)
        Pairing.objects.filter(pk__in=ids).update(**dict(update))
    if to_open := found.level + found.uncalled:
        Pairing.objects.filter(pk__in=to_open).update(opened_at=None)
    arrangements.close(tournament, found.arranged)
    spare_from_deadline(tournament, found.reopened)
    if found.seen.only:
        tournament.layout_due = True
    else:
        _ask_for_play_offs(tournament, found.seen.layout)
        _conclude(tournament, found.seen.layout)
    return undone


def store_new(tournament: Tournament, found: Differences, count: int) -> None:
    """Store the first `count` of the new pairings, and strike them off."""
    lot, found.new = found.new[:count], found.new[count:]
    rows = (
        (f.key, str(f.flight), f.round, f.index, f.group, *_values(found.seen, f, None))
        for f in lot
    )
    columns = ("key", "flight", "round", "index", "group", *LAID_OUT)
    insert_like(Pairing(tournament=tournament), columns, rows)


def _look(tournament: Tournament, around: Set[int]) -> Snapshot:
    """Tie-breaks take most of a large table's time, and mostly matter only at the end."""
    seen = snapshot(tournament, around)
    if seen.only or seen.spec.seats_by_table or not seen.spec.tie_breaks:
        return seen
    quick = replace(seen, spec=replace(seen.spec, tie_breaks=()))
    return seen if quick.layout.finished else quick


def _undo(reseated: list[int], needless: list[int], author: Player | None) -> list[str]:
    """Clear pairings whose players change, and call off matches that no longer decide anything."""
    if not reseated and not needless:
        return []
    pairings = Pairing.objects.with_boards(reseated)
    doomed = Leg.objects.filter(pairing__in=pairings) | Leg.objects.filter(
        pairing__in=needless, receipt=None
    )
    found = list(doomed.select_related("match", "pairing"))
    lines = [legs.warning_of_striking(leg) for leg in found if legs.has_begun(leg)]
    lines += [
        _("The ruling on %(pairing)s will be void.") % {"pairing": pairing}
        for pairing in pairings.exclude(ruling="")
    ]
    lines += voided_reports(pairings)
    for leg in found:
        legs.strike(leg, author, _("An earlier result or the draw changed."))
    for pairing in pairings.filter(board=0):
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
        table=None,
        **NOT_HELD,
    )
    legs.forget_reports(pairing_ids)
    arrangements.forget(pairing_ids)
    boards.discard(pairing_ids)


def spare_from_deadline(tournament: Tournament, pairing_ids: list[int]) -> None:
    """A match that is to be played after all gets a new deadline, or else is put off."""
    if pairing_ids and tournament.is_over_days:
        arrangements.start_afresh(pairing_ids)
    if pairing_ids and tournament.is_past_deadline:
        Pairing.objects.filter(pk__in=pairing_ids).update(put_off=True)


def _is_called(seen: Snapshot, row: Any) -> bool:
    """Whether its players may have sat down to it, so that its terms can no longer change."""
    by_agreement = seen.tournament.plays_by_agreement(row.put_off)
    spoken_of = row.reported_by is not None or row.head_start is not None
    return row.id in seen.legs or spoken_of or (row.opened_at is not None and not by_agreement)


def _values(seen: Snapshot, fixture: Fixture, row: Any) -> tuple[Any, ...]:
    if row is not None and (seen.only or _is_called(seen, row)):
        terms = (row.length, row.clock, row.best_of)
    else:
        terms = seen.schedule.terms(fixture.flight, fixture.round)
    return (*map(_entry, (*fixture.seats, fixture.winner)), fixture.state.value, *terms)


def _entry(seat: Seat) -> int | None:
    return seat if isinstance(seat, int) else None


def _ask_for_play_offs(tournament: Tournament, layout: Layout) -> None:
    """Tell the directors, once, of each group that has ended in a tie which they must settle."""
    for number in layout.play_offs_due:
        if not tournament.facts.filter(kind=PlayOffNeeded.kind, data__group=number).exists():
            activity.record(PlayOffNeeded(subject=tournament, group=number))


def _conclude(tournament: Tournament, layout: Layout) -> None:
    """Finish the event, or take it up again after a correction."""
    if layout.finished:
        contested = layout.was_contested
        placed = [
            Entry(
                pk=s.entrant,
                tournament=tournament,
                place=s.place,
                wins=s.wins - s.byes,
                took_part=_took_part(s, contested),
            )
            for s in layout.standings
        ]
        columns = ["place", "wins", "took_part"]
        Entry.objects.bulk_create(
            placed, update_conflicts=True, unique_fields=["id"], update_fields=columns
        )
    elif tournament.is_finished:
        tournament.entries.update(place=None, wins=0, took_part=True)
    tournament.status = Tournament.Status.FINISHED if layout.finished else Tournament.Status.RUNNING
    tournament.finished_at = (tournament.finished_at or timezone.now()) if layout.finished else None
    tournament.round_due = layout.round_due
    tournament.re_entered = [list(each) for each in layout.re_entries]
    tournament.layout_due = False


def _took_part(row: Standing, contested: bool) -> bool:
    """Whether somebody played, or was there to be given walkovers while others played."""
    unbeaten = row.wins > row.byes and not row.losses
    return row.played > 0 or (contested and (row.place == 1 or unbeaten))
