"""Giving new pairings their deadlines, and telling their players whom they meet."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from activity import services as activity
from common.steps import pause
from tournaments.draws import State
from tournaments.models import Pairing, Tournament
from tournaments.notices.arranging import NAMED_OPPONENTS, Paired, PairedWithMany
from tournaments.notices.base import about
from tournaments.timetable import Timetable

from .arrangements import set_deadline
from .state import snapshot

_TOLD_AT_ONCE = 4
_DATED_AT_ONCE = 200


def introductions(
    pairings: QuerySet[Pairing], tournament: Tournament
) -> Iterator[Callable[[], object]]:
    """Short writes, to be made in order. Whoever has several new opponents gets one notice."""
    new = pairings.filter(paired_at=None).order_by("round", "index")
    rows: list[Any] = list(new.values_list("pk", "flight", "round", "first", "second", named=True))
    if not rows:
        return
    timetable = None if tournament.shared_deadline else snapshot(tournament).timetable
    opponents = defaultdict(list)
    newest: dict[int, int] = defaultdict(int)
    for row in rows:
        for entry, other in (row.first, row.second), (row.second, row.first):
            opponents[entry].append(other)
            newest[entry] = max(newest[entry], row.pk)
    busy = {entry: met for entry, met in opponents.items() if len(met) > 1}
    alone = [row for row in rows if not (row.first in busy and row.second in busy)]
    together = [row for row in rows if row.first in busy and row.second in busy]
    steps: list[tuple[Sequence[Any], int, Callable[[Any], None]]] = [
        (list(busy.items()), _TOLD_AT_ONCE, partial(_tell_of_many, tournament, newest)),
        (alone, _TOLD_AT_ONCE, partial(_introduce, tournament, timetable, busy.keys())),
        (together, _DATED_AT_ONCE, partial(_date, tournament, timetable)),
    ]
    for items, size, work in steps:
        for start in range(0, len(items), size):
            yield partial(work, items[start : start + size])
            pause()


def between_people(pairings: QuerySet[Pairing], tournament: Tournament) -> QuerySet[Pairing]:
    """All but those of two bots, which play at once. These have nothing to open until agreed."""
    bots = tournament.members.filter(player__kind=Player.Kind.BOT).values("entry")
    return pairings.exclude(first__in=bots, second__in=bots)


def _tell_of_many(
    tournament: Tournament, newest: dict[int, int], lot: Sequence[tuple[int, list[int]]]
) -> None:
    """Introductions that were interrupted begin again, but nobody is told twice."""
    named = {entry: list(dict.fromkeys(met))[:NAMED_OPPONENTS] for entry, met in lot}
    members = tournament.members.filter(entry__in=set(named).union(*named.values()), until=None)
    players = {member.entry_id: member.player for member in members}
    earlier = tournament.facts.filter(
        kind=PairedWithMany.kind,
        notifications__isnull=False,
        mentions__role="player",
        mentions__player__in=[players[entry] for entry in named],
    )
    told: dict[int, int] = defaultdict(int)
    for player_id, data in earlier.values_list("mentions__player", "data"):
        told[player_id] = max(told[player_id], data.get("newest", 0))
    for entry, met in lot:
        if newest[entry] > told[players[entry].pk]:
            notice = PairedWithMany(
                subject=tournament,
                player=players[entry],
                opponents=[players[each] for each in named[entry]],
                matches=len(met),
                newest=newest[entry],
            )
            activity.record(notice)


def _date(tournament: Tournament, timetable: Timetable | None, rows: Sequence[Any]) -> None:
    pairings = Pairing.objects.filter(pk__in=[row.pk for row in rows])
    pairings.update(paired_at=timezone.now())
    between_people(pairings, tournament).update(opened_at=timezone.now())
    if timetable:
        for flight, number in {(row.flight, row.round) for row in rows}:
            undated = pairings.filter(flight=flight, round=number, deadline=None)
            set_deadline(undated, timetable.from_now(flight, number))


def _introduce(
    tournament: Tournament, timetable: Timetable | None, told: Set[int], rows: Sequence[Any]
) -> None:
    _date(tournament, timetable, rows)
    for pairing in tournament.pairings.filter(pk__in=[row.pk for row in rows]).with_players():
        if pairing.due_at:
            side = next((n for n, entry in enumerate(pairing.sides) if entry.pk in told), None)
            moment = pairing.due_at.isoformat()
            activity.record(Paired(**about(pairing), moment=moment, silent_side=side))


def follow_timetable(tournament: Tournament, before: Timetable) -> None:
    """Move the deadlines of an event whose dates have changed. Nobody loses an extension."""
    if tournament.is_standing:
        return  # A challenge keeps the time that it was given.
    timetable = snapshot(tournament).timetable
    dated = tournament.pairings.filter(state=State.READY).exclude(deadline=None).order_by()
    for flight, number in list(dated.values_list("flight", "round").distinct()):
        old, new = before.planned(flight, number), timetable.planned(flight, number)
        if new != old:
            new = new if new > timezone.now() else timetable.from_now(flight, number)
            same = dated.filter(flight=flight, round=number, deadline__lte=max(old, new))
            set_deadline(same, new)
