"""Who in a club is playing, and so which of its waiting pairings can be called."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from common.prepared import prepared
from games.models import Match
from tournaments.clocks import correspondence_turn
from tournaments.draws import Flight, State, re_entry, teams
from tournaments.draws.calling import Call, Candidate, Hold, calls
from tournaments.models import CallingLock, Entry, Leg, Member, Pairing, Tournament
from tournaments.models.opens import next_call

from .state import snapshot

NOT_HELD = {"held": "", "waits_for": None}
_COLUMNS = (
    *("id", "tournament_id", "key", "flight", "round", "index", "board", "first_id", "second_id"),
    *("opened_at", "put_off", "mode", "clock", "table", "held", "waits_for"),
)
_ABANDONED_AFTER = timedelta(hours=12)
"""The players of a match in a room have gone home by then, with or without a result."""
_IN_TEAM = Entry.Status.IN_TEAM
_FIRST_FLIGHTS = (Flight.GROUP, Flight.MAIN)


class Order(NamedTuple):
    """What is to be done with a pairing that has not been called."""

    held: str = ""
    waits_for: list[int] | None = None
    """The entries of the people who are wanted elsewhere."""
    table: int | None = None
    is_new: bool = True
    """Whether that differs from what is stored."""


def lock(club_id: int) -> None:
    """Comes after the lock of the event that is to be changed."""
    CallingLock.objects.select_for_update().get_or_create(club_id=club_id)


def orders(tournament: Tournament) -> dict[int, Order]:
    """By pairing, the most urgent first. It only reads, so hold the `lock` to act on it."""
    floor = Floor(tournament.club_id)
    own = {row.id: row for row in floor.waiting if row.tournament_id == tournament.pk}
    found = calls(map(floor.candidate, floor.waiting), floor.busy, floor.free_tables())
    return {pk: floor.order(own[pk], call) for pk, call in found.items() if pk in own}


def awaited(pairing: Pairing) -> list[int]:
    """The entries of those of its players who are in another match of the club."""
    if pairing.tournament.calls_busy_players:
        return []
    floor = Floor(pairing.tournament.club_id)
    floor.read_people([pairing])
    others = {p for row in floor.occupying if row.id != pairing.pk for p in floor.people(row)}
    return [entry for person, entry in floor.people(pairing).items() if person in others]


def in_the_way(pairing: Pairing) -> QuerySet[Pairing]:
    """The matches that its players are in meanwhile."""
    floor = Floor(pairing.tournament.club_id)
    floor.read_people([pairing])
    own = floor.people(pairing).keys()
    ids = [row.id for row in floor.occupying if own & floor.people(row).keys()]
    return Pairing.objects.filter(pk__in=ids).exclude(pk=pairing.pk)


def at_tables(tournament: Tournament) -> QuerySet[Pairing]:
    """The matches that are being played at the tables which this event uses."""
    seated = Pairing.objects.filter(state=State.READY, opened_at__isnull=False, table__isnull=False)
    if tournament.part_of_id:
        return seated.filter(tournament__part_of=tournament.part_of_id)
    return seated.filter(tournament=tournament)


class Floor:
    """The matches of a club that are in play or wait to be called, as they were read."""

    def __init__(self, club_id: int) -> None:
        self.events = {event.pk: event for event in _running(club_id)}
        sitting = [pk for pk, event in self.events.items() if not event.is_over_days]
        self.open_legs = set(_with_open_legs(list(self.events), sitting))
        rows = {row.id: row for row in self._played(_ready(sitting))}
        if others := self.open_legs - rows.keys():
            elsewhere = Pairing.objects.filter(pk__in=others).values_list(*_COLUMNS, named=True)
            rows |= {row.id: row for row in self._played(elsewhere)}
        self.in_play = [row for row in rows.values() if row.opened_at or row.id in self.open_legs]
        waiting = [
            row
            for row in rows.values()
            if not (row.opened_at or row.id in others or self.events[row.tournament_id].paused)
        ]
        series = Leg.objects.filter(pairing__in=[row.id for row in waiting])
        self.under_way = set(series.values_list("pairing", flat=True))
        self._began = {_room(each): each.started_at for each in self._latest_first()}
        self.waiting = sorted(waiting, key=self._urgency)
        self._people: dict[int, dict[int, int]] = defaultdict(dict)
        self._guests: set[int] = set()
        self.read_people(waiting)
        since = timezone.now() - _ABANDONED_AFTER
        self.occupying = [
            row for row in self.in_play if row.id in self.open_legs or row.opened_at > since
        ]
        # Of those who are waiting.
        self.busy = {person for row in self.occupying for person in self.people(row)}
        self._holds: dict[str, tuple[bool, set[str]]] = {}

    def read_people(self, rows: Iterable[Any]) -> None:
        """Those in these pairings, and where else they sit. The rest of a large room can wait.

        A program can play any number of matches at once, so it is nobody to wait for.
        """
        seats = {pk for row in rows for pk in (row.first_id, row.second_id)}
        seated = Entry.objects.filter(Q(pk__in=seats) | Q(team__in=seats, status=_IN_TEAM))
        present = Member.objects.filter(until=None).order_by()
        members = present.filter(
            Q(tournament__in=list(self.events)) | Q(entry__in=seated),
            player__in=present.filter(entry__in=seated).values("player"),
        )
        people = members.exclude(player__kind__in=[Player.Kind.BOT, Player.Kind.TEAM])
        for entry, team, status, person, kind, automated in people.values_list(
            "entry", "entry__team", "entry__status", "player", "player__kind", "player__automated"
        ):
            if kind == Player.Kind.GUEST:
                self._guests.add(entry)
            if not automated:
                for seat in (entry, team) if team and status == _IN_TEAM else (entry,):
                    self._people[seat][person] = entry

    def people(self, row: Any) -> dict[int, int]:
        """The entry of each person whom it occupies. With days for a turn, it occupies nobody."""
        if correspondence_turn(row.clock):
            return {}
        return self._people[row.first_id] | self._people[row.second_id]

    def free_tables(self) -> dict[Hashable, list[int]]:
        taken = {(_room(self.events[row.tournament_id]), row.table) for row in self.in_play}
        counts = {_room(event): event.table_count or 0 for event in self.events.values()}
        return {
            room: [number for number in range(1, count + 1) if (room, number) not in taken]
            for room, count in counts.items()
        }

    def candidate(self, row: Any) -> Candidate:
        event = self.events[row.tournament_id]
        if row.id in self.open_legs:
            return Candidate(row.id, event.pk, ())
        has_guest = bool(self._guests & {row.first_id, row.second_id})
        in_the_room = has_guest or event.plays_over_the_board(row.mode, ())
        return Candidate(
            row.id,
            event.pk,
            () if event.calls_busy_players else list(self.people(row)),
            room=_room(event) if in_the_room and event.table_count else None,
            last_table=row.table,
            hold=self._hold(event, row),
            keeps_players=not event.is_side_event,
        )

    def order(self, row: Any, call: Call) -> Order:
        people = self.people(row)
        held, waits_for = str(call.hold or ""), [people[each] for each in call.awaited] or None
        is_new = not held or (held, waits_for) != (row.held, row.waits_for)
        return Order(held, waits_for, call.table, is_new)

    def _played(self, rows: Iterable[Any]) -> list[Any]:
        """Without the matches between teams, which are played on their boards."""
        return [row for row in rows if row.board or not self.events[row.tournament_id].has_boards]

    def _latest_first(self) -> list[Tournament]:
        return sorted(self.events.values(), key=lambda each: each.started_at or 0, reverse=True)

    def _urgency(self, row: Any) -> tuple[Any, ...]:
        """A series goes on first. The divisions of an open take turns, round by round."""
        event = self.events[row.tournament_id]
        own = row.flight not in _FIRST_FLIGHTS, row.round, row.index, row.id
        return row.id not in self.under_way, event.is_side_event, self._began[_room(event)], *own

    def _hold(self, event: Tournament, row: Any) -> Hold | None:
        if event.pk not in self._holds:
            self._holds[event.pk] = _is_between_sessions(event), _held_for_re_entries(event)
        is_between_sessions, keys = self._holds[event.pk]
        if (teams.match_key(row.key) or row.key) in keys:
            return Hold.RE_ENTRIES
        return Hold.SESSION if is_between_sessions else None


@prepared
def _running(club_id: int) -> QuerySet[Tournament]:
    running = Tournament.objects.filter(club=club_id, status=Tournament.Status.RUNNING)
    return running.select_related("part_of").order_by()


@prepared
def _with_open_legs(events: list[str], sitting: list[str]) -> QuerySet[Leg, int]:
    """A match on the site holds its players even if its pairing is no longer the next to play."""
    expected = Q(pairing__tournament__in=sitting, pairing__put_off=False)
    legs = Leg.objects.filter(receipt=None, pairing__tournament__in=events)
    held = legs.filter(expected | Q(match__status=Match.Status.PLAYING))
    return held.values_list("pairing", flat=True)


@prepared
def _ready(events: list[str]) -> QuerySet[Any]:
    ready = Pairing.objects.filter(tournament__in=events, state=State.READY, put_off=False)
    return ready.values_list(*_COLUMNS, named=True)


def _room(event: Tournament) -> Hashable:
    return event.part_of_id or event.pk


def _is_between_sessions(event: Tournament) -> bool:
    now = timezone.now()
    return event.part_of is not None and next_call(list(event.part_of.sessions.all()), now) > now


def _held_for_re_entries(event: Tournament) -> set[str]:
    if not (event.re_entry_cut_off and event.takes_re_entries):
        return set()
    seen = snapshot(event)
    return re_entry.to_hold(seen.field, seen.layout, event.re_entries_allowed, seen.begun)
