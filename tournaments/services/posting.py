"""Posting what changes in an event to its club's chat groups and webhooks.

The event is compared before and after each write, so that no way of starting, pairing or deciding
has to word a post. So that this costs no more in a large event, the pairings compared are the new
ones and those that the write said it would `watch`. The bulletins commit with the change. A club
that posts nowhere pays one query.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.db.models import Max, Q, QuerySet

from accounts.models import Player
from activity import services as activity
from activity.models import Receiver
from activity.notices import Bulletin
from clubs.models import Club
from common.prepared import prepared
from tournaments.draws import State
from tournaments.models import Entry, Leg, Pairing, Tournament
from tournaments.notices import bulletins

from .state import can_be_read_in_part, pairings_of

Status = Tournament.Status
_DECIDED = (State.PLAYED, State.FORFEIT, State.VOID)
_PAIRINGS_IN_A_POST = 32


class _Seen:
    """An event at one moment, with those of its pairings that have been read."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        locked = Tournament.objects.select_for_update().filter(pk=tournament.pk)
        self.status = locked.values_list("status", flat=True).get()
        champions = tournament.entries.filter(place=1, took_part=True)
        self.champions = set(champions.values_list("pk", flat=True))
        self.pairings: dict[int, Any] = {}
        self.legs: dict[int, list[Any]] = defaultdict(list)

    def read(self, which: Q) -> None:
        seated = self.tournament.pairings.filter(which, first__isnull=False, second__isnull=False)
        shown = seated.filter(state__in=(State.READY, *_DECIDED)).order_by()
        rows: Any = shown.values_list(
            "id", "state", "first_id", "second_id", "winner_id", named=True
        )
        self.pairings |= {row.id: row for row in rows}
        over: Any = Leg.objects.filter(pairing__in=shown.values("pk"), receipt__isnull=False)
        for leg in over.values_list("pairing_id", "match_id", "winner", "score", named=True):
            self.legs[leg.pairing_id].append(leg)


class _Comparison:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.before = tournament, _Seen(tournament)
        self.newest = Pairing.objects.aggregate(newest=Max("pk", default=0))["newest"]
        self.watched: set[int] | None = set()
        """None for every pairing."""

    def watch(self, ids: Iterable[int]) -> None:
        if self.watched is not None and (
            more := {pk for pk in ids if pk <= self.newest} - self.watched
        ):
            self.before.read(Q(pk__in=more))
            self.watched |= more

    def watch_all(self) -> None:
        if self.watched is not None:
            self.before.read(Q(pk__lte=self.newest) & ~Q(pk__in=self.watched))
            self.watched = None

    def changes(self) -> Iterator[Bulletin]:
        after = _Seen(self.tournament)
        after.read(Q(pk__gt=self.newest))
        after.read(Q(pk__lte=self.newest) if self.watched is None else Q(pk__in=self.watched))
        return _changes(self.tournament, self.before, after)


# A write may be made inside another to the same event. The outer one posts for both.
_under_way: ContextVar[tuple[_Comparison, ...]] = ContextVar("comparisons", default=())


def post_opening(tournament: Tournament) -> None:
    if tournament.access != Tournament.Access.INVITED:
        activity.post(bulletins.Opened(subject=tournament), tournament.club.webhooks.all())


@contextmanager
def posting_changes(tournament: Tournament) -> Iterator[None]:
    """Goes inside the transaction that makes them."""
    webhooks = webhooks_of(tournament)
    if not webhooks or any(each.tournament == tournament for each in _under_way.get()):
        yield
        return
    comparison = _Comparison(tournament)
    outer = _under_way.set((*_under_way.get(), comparison))
    try:
        yield
    finally:
        _under_way.reset(outer)
    activity.post_all(comparison.changes(), webhooks)


def watch(pairing_ids: Collection[int]) -> None:
    """Call before changing these pairings' players, state, winner or finished legs."""
    for comparison in _under_way.get():
        comparison.watch(pairing_ids)


def watch_around(tournament: Tournament, entry_ids: Set[int]) -> None:
    """Call before a change to these entries. With none, it may be to any part of the event."""
    for comparison in _under_way.get():
        if entry_ids and can_be_read_in_part(tournament):
            comparison.watch(pairings_of(entry_ids))
        else:
            comparison.watch_all()


def webhooks_of(tournament: Tournament) -> list[Receiver]:
    return _webhooks_of(ContentType.objects.get_for_model(Club), tournament.club_id)


@prepared
def _webhooks_of(clubs: ContentType, club_id: int) -> QuerySet[Receiver]:
    return Receiver.objects.filter(owner_type=clubs, owner_id=club_id, stopped=False)


def _changes(tournament: Tournament, before: _Seen, after: _Seen) -> Iterator[Bulletin]:
    if after.status == Status.CANCELLED:
        if before.status != after.status:
            yield bulletins.Cancelled(subject=tournament)
        return
    if before.status == Status.OPEN != after.status:
        yield bulletins.Started(subject=tournament)
    yield from _changed_pairings(tournament, before, after)
    is_news = (before.status, before.champions) != (after.status, after.champions)
    if after.status == Status.FINISHED and is_news:
        champions = tournament.entries.filter(pk__in=after.champions).with_players()
        yield bulletins.Finished(subject=tournament, champions=[each.player for each in champions])


def _changed_pairings(tournament: Tournament, before: _Seen, after: _Seen) -> Iterator[Bulletin]:
    ready: list[Any] = []
    reopened: list[Any] = []
    decided = []
    for pk in sorted(before.pairings.keys() | after.pairings.keys()):
        old, new = before.pairings.get(pk), after.pairings.get(pk)
        was_decided = old is not None and old.state in _DECIDED
        if new and new.state in _DECIDED:
            if (old, before.legs[pk]) != (new, after.legs[pk]):
                decided.append((new, was_decided))
        elif old != new:
            reopened += [old] if was_decided else []
            ready += [new] if new else []
    rows: list[Any] = [*ready, *reopened, *(row for row, __ in decided)]
    if not rows:
        return
    pairings = Pairing.objects.in_bulk([row.id for row in rows])
    seats = {entry for row in rows for entry in (row.first_id, row.second_id)}
    players = {each.pk: each.player for each in Entry.objects.filter(pk__in=seats).with_players()}

    def about(row: Any) -> dict[str, Any]:
        pair = {"first": players[row.first_id], "second": players[row.second_id]}
        return {"subject": tournament, "pairing": _place(pairings[row.id]), **pair}

    for row in reopened:
        if row.id in pairings and {row.first_id, row.second_id} <= players.keys():
            yield bulletins.PairingReopened(**about(row))
    for row, corrected in decided:
        outcome = _outcome(pairings[row.id], after.legs[row.id])
        if tournament.has_boards and not pairings[row.id].board:
            outcome["score"] = _boards_won(pairings[row.id], tournament.team_size)
        yield bulletins.PairingFinished(**about(row), **outcome, corrected=corrected)
    for start in range(0, len(ready), _PAIRINGS_IN_A_POST):
        lot = ready[start : start + _PAIRINGS_IN_A_POST]
        paired: list[Player] = [players[pk] for row in lot for pk in (row.first_id, row.second_id)]
        places = [_place(pairings[row.id]) for row in lot]
        yield bulletins.Paired(subject=tournament, pairings=places, players=paired)


def _place(pairing: Pairing) -> bulletins.Place:
    return bulletins.Place(
        id=pairing.pk,
        flight=pairing.flight,
        round=pairing.round,
        length=pairing.length,
        board=pairing.board,
    )


def _outcome(pairing: Pairing, legs: list[Any]) -> dict[str, Any]:
    """A series is scored in matches. A ruling has no score, whatever was played."""
    seats, score = [pairing.first_id, pairing.second_id], None
    if pairing.state == State.PLAYED and legs and not pairing.ruling:
        wins = [sum(leg.winner == side for leg in legs) for side in (0, 1)]
        score = wins if len(legs) > 1 else legs[0].score
    return {
        "side": seats.index(pairing.winner_id) if pairing.winner_id else None,
        "score": score,
        "match": legs[-1].match_id if legs else None,
        "walkover": pairing.state == State.FORFEIT,
    }


def _boards_won(match: Pairing, size: int) -> list[int] | None:
    if match.state != State.PLAYED or match.ruling:
        return None
    boards = match.boards.filter(board__lte=size).exclude(winner=None)
    winners = list(boards.values_list("winner__team", flat=True))
    return [winners.count(match.first_id), winners.count(match.second_id)]
