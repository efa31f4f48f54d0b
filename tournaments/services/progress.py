"""How an event moves on: every change is made under its lock, and then followed up."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager, nullcontext
from functools import partial

from celery import signature
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common import live
from common.errors import Conflict, Consequences
from common.prepared import prepared
from common.steps import lease, pause
from common.tasks import enqueue
from tournaments.draws import Flight, State
from tournaments.draws.values import fixture_key
from tournaments.models import Pairing, Tournament
from tournaments.models.play import PairingQuerySet
from tournaments.notices.base import about
from tournaments.notices.events import Finished
from tournaments.notices.pairings import PlayNow

from . import boards, calling, legs
from .access import require_status
from .arrangements import retract_all
from .introductions import between_people, introductions
from .posting import posting_changes, watch_around
from .reconciling import differences, reconcile, store_new
from .settling import settle
from .state import snapshot

STARTED = (Tournament.Status.RUNNING, Tournament.Status.FINISHED)
# Matches are opened a few to a transaction, so that SQLite's one writer is never held for long.
_BATCH = 4
_AT_ONCE = 64
_ARRANGED = 400
_NEW_AT_ONCE = 128
_NEW_FOR_A_REQUEST = 2000
_TRIES = 3

Write = Callable[[], object]

SELF_STARTERS: list[Callable[[Tournament], None]] = []
"""Each is given an event that has changed and not started, and may start it."""


@contextmanager
def changing(
    tournament: Tournament,
    author: Player | None = None,
    *,
    confirm: bool = True,
    only_results: bool = False,
    undoes_nothing: bool = False,
    around: Set[int] = frozenset(),
) -> Iterator[list[str]]:
    """Lock and refresh an event, let the caller change it, and derive all that follows.

    The caller adds what its change would do for good to the list that this gives. Unless
    `confirm` is set, the change is then undone, and `Consequences` lists that and what follows.
    A caller that touches `only_results` and reports spares a large event being laid out again.
    After a change that `undoes_nothing`, it is laid out with no lock held. So is a large
    round robin, but for the pairings of the entries `around` which the caller says that it works.
    """
    if tournament.layout_due and not only_results:
        _write_when_worked_out(tournament, _new_layout)
    with writing(tournament):
        # The caller should judge by every result so far, even one that the worker has yet to see.
        _take_in(tournament, None)
        if tournament.layout_due and not only_results:
            reconcile(tournament, None, differences(tournament, around))
        consequences: list[str] = []
        # A table can start with thousands of pairings, which are stored in steps.
        undoes_nothing |= tournament.is_open and tournament.spec.has_plain_table
        if not (only_results or undoes_nothing):
            watch_around(tournament, around)
        yield consequences
        if only_results:
            consequences += _take_in(tournament, author)
        elif undoes_nothing:
            tournament.layout_due = tournament.status in STARTED
        elif tournament.status in STARTED:
            legs.take_in(tournament)
            consequences += reconcile(tournament, author, differences(tournament, around))
        if consequences and not confirm:
            raise Consequences(list(dict.fromkeys(consequences)))
    follow_up(tournament)


@contextmanager
def writing(tournament: Tournament) -> Iterator[None]:
    """Hold an event's lock, and afterwards store it and tell of its change."""
    with transaction.atomic(), posting_changes(tournament):
        _lock(tournament)
        champions, in_calendar = _champions(tournament), _as_in_calendar(tournament)
        # An upgrade that mends the places of an old event sends nobody news of it.
        is_news = bool(tournament.stamp) or not tournament.is_finished
        yield
        if _as_in_calendar(tournament) != in_calendar:
            tournament.revision, tournament.revised_at = tournament.revision + 1, timezone.now()
        if is_news and (winners := _champions(tournament)) not in (None, champions):
            retract_all(tournament)
            activity.record(Finished(subject=tournament, champions=winners or []))
            live.publish_change("tournaments")
        tournament.stamp = uuid.uuid4().hex
        tournament.save()
        live.publish_change(tournament.topic)
        if tournament.league_id:
            live.publish_change(f"league.{tournament.league_id}")
        if tournament.part_of_id:
            live.publish_change(f"open.{tournament.part_of_id}")


def _take_in(tournament: Tournament, author: Player | None) -> list[str]:
    changed = legs.take_in(tournament)
    if changed and tournament.status in STARTED and not settle(tournament, changed):
        return reconcile(tournament, author)
    return []


def _write_when_worked_out(
    tournament: Tournament, work_out: Callable[[Tournament], Iterable[Write]]
) -> None:
    """Think with no lock held. `work_out` gives writes, each made if the event is unchanged.

    Otherwise it thinks again, a few times. Beat returns to an event that never stood still.
    Long work takes a `lease`, as two at it would each keep making the other begin again.
    """
    for __ in range(_TRIES):
        if all(_write_if_unchanged(tournament, write) for write in work_out(tournament)):
            return


def _write_if_unchanged(tournament: Tournament, write: Write) -> bool:
    stamp = tournament.stamp
    with transaction.atomic():
        _lock(tournament)
        if tournament.stamp != stamp:
            return False
        with writing(tournament):
            write()
    return True


def _new_layout(tournament: Tournament) -> Iterator[Write]:
    if not tournament.layout_due or tournament.status not in STARTED:
        return
    found = differences(tournament)
    is_long = len(found.new) > _NEW_AT_ONCE
    with lease(f"layout.{tournament.pk}") if is_long else nullcontext(True) as is_mine:
        if not is_mine:
            return
        while len(found.new) > _NEW_AT_ONCE:
            yield partial(store_new, tournament, found, _NEW_AT_ONCE)
            pause()
        yield partial(reconcile, tournament, None, found)


@contextmanager
def directing(
    director: Player,
    tournament: Tournament,
    *statuses: str,
    confirm: bool = False,
    undoes_nothing: bool = False,
) -> Iterator[list[str]]:
    """`changing`, by a director of the club, while the event has one of these statuses."""
    clubs.require_director(tournament.club, director)
    with changing(
        tournament, director, confirm=confirm, undoes_nothing=undoes_nothing
    ) as consequences:
        require_status(tournament, *statuses)
        yield consequences


def advance(tournament: Tournament) -> None:
    """Take in the results that are pending."""
    with changing(tournament, only_results=True):
        pass


def follow_up(tournament: Tournament) -> None:
    """Lay out and pair what is due, and call the matches that can be played, in the whole club."""
    if tournament.is_open:
        for start in SELF_STARTERS:
            start(tournament)
        return
    _move_on(tournament)
    for other in _others_that_hold(tournament.club_id, tournament):
        _move_on(other)


def call_held(tournaments: QuerySet[Tournament]) -> None:
    """Look again at those of these events that wait for a player, a table or a time."""
    for tournament in _holding(tournaments):
        _move_on(tournament)


def _holding(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    held = unopened().filter(tournament__in=tournaments).exclude(held="")
    return Tournament.objects.filter(pk__in=held.values("tournament"))


@prepared
def _others_that_hold(club_id: int, tournament: Tournament) -> QuerySet[Tournament]:
    return _holding(Tournament.objects.filter(club=club_id).exclude(pk=tournament))


def _move_on(tournament: Tournament) -> None:
    _write_when_worked_out(tournament, _new_layout)
    if not tournament.is_running or tournament.paused or tournament.layout_due:
        return
    if tournament.round_due and (
        tournament.spec.pairs_by_itself() or not tournament.pairings.exists()
    ):
        _write_when_worked_out(tournament, _next_round)
    if not _has_many_to_introduce(tournament):
        for __ in range(_AT_ONCE // _BATCH):
            if not open_some(tournament):
                return
            if tournament.has_boards and tournament.layout_due:
                return _move_on(tournament)
    enqueue(signature("tournaments.tasks.pull_results"))


def _has_many_to_introduce(tournament: Tournament) -> bool:
    """That takes seconds, so it is a worker's job."""
    if not tournament.is_over_days:
        return False
    return unopened().filter(tournament=tournament, paired_at=None)[_NEW_FOR_A_REQUEST:].exists()


def start_round(director: Player, tournament: Tournament) -> None:
    """Pair the next round of an event whose rounds do not follow by themselves."""
    with directing(director, tournament, Tournament.Status.RUNNING):
        if not tournament.round_due:
            raise Conflict(_("No round is waiting to be paired."))
    _write_when_worked_out(tournament, _next_round)
    follow_up(tournament)


def _next_round(tournament: Tournament) -> Iterator[Write]:
    if not tournament.is_running or not (seen := snapshot(tournament)).layout.round_due:
        return
    pairs = seen.spec.next_round(seen.field, seen.layout, tournament.draw_seed)
    number = len(seen.field.rounds) + 1
    terms = seen.schedule.terms(Flight.MAIN, number)
    pairings = [
        Pairing(
            tournament=tournament,
            key=fixture_key(Flight.MAIN, number, index),
            flight=Flight.MAIN,
            round=number,
            index=index,
            first_id=first,
            second_id=second,
            winner_id=None if second else first,
            state=State.READY if second else State.BYE,
            **terms._asdict(),
        )
        for index, (first, second) in enumerate(pairs)
    ]

    def store() -> None:
        Pairing.objects.bulk_create(pairings)
        tournament.round_due = False

    yield store


def unopened() -> PairingQuerySet:
    return Pairing.objects.filter(
        state=State.READY,
        opened_at=None,
        tournament__status=Tournament.Status.RUNNING,
        tournament__paused=False,
    )


@prepared
def _first_unopened(tournament: Tournament) -> QuerySet[Pairing, int]:
    return unopened().filter(tournament=tournament).order_by().values_list("pk", flat=True)[:1]


def open_some(tournament: Tournament) -> bool:
    """Open a few matches, and say if there were any."""
    if not _first_unopened(tournament):
        return False
    due = unopened().filter(tournament=tournament)
    if tournament.has_boards and due.filter(board=0).exists():
        with writing(tournament):
            for pairing in due.filter(board=0).with_players()[:_BATCH]:
                pairing.tournament = tournament
                boards.open_team_match(pairing)
        return True
    if tournament.is_over_days:
        with lease(f"introductions.{tournament.pk}") as is_mine:
            if not is_mine:
                return False
            _write_when_worked_out(tournament, partial(introductions, due))
        due = due.exclude(paired_at=None)
    elif not due.filter(put_off=True).exists():
        return _call_some(tournament, due)
    else:
        due = due.filter(put_off=True)
    with writing(tournament):
        due = due.filter(board__gt=0) if tournament.has_boards else due
        if tournament.is_over_days:
            theirs = between_people(due, tournament).order_by().values("pk")
            arranged = Pairing.objects.filter(pk__in=theirs[:_ARRANGED])
            if arranged.update(opened_at=timezone.now()) == _ARRANGED:
                return True
        for pairing in due.with_players()[:_BATCH]:
            pairing.tournament = tournament
            _open(pairing)
    return True


def _call_some(tournament: Tournament, due: PairingQuerySet) -> bool:
    """Call a few whose players and table are free, and note what each of the others waits for."""
    is_all_held = not due.filter(held="").exists()
    if is_all_held and not any(each.is_new for each in calling.orders(tournament).values()):
        return False
    with writing(tournament):
        calling.lock(tournament.club_id)
        orders = calling.orders(tournament)
        for pk, order in orders.items():
            if order.held and order.is_new:
                due.filter(pk=pk).update(held=order.held, waits_for=order.waits_for)
        called = [pk for pk, order in orders.items() if not order.held][:_BATCH]
        for pairing in due.filter(pk__in=called).with_players():
            pairing.tournament = tournament
            _open(pairing, orders[pairing.pk].table)
    return bool(called)


def _open(pairing: Pairing, table: int | None = None) -> None:
    pairing.opened_at, pairing.table = timezone.now(), table
    pairing.held, pairing.waits_for = "", None
    pairing.save(update_fields=["opened_at", "table", "held", "waits_for"])
    if legs.open_leg(pairing):
        return
    if not pairing.is_over_the_board:
        if not pairing.by_agreement or all(player.is_bot for player in pairing.players):
            legs.new_leg(pairing, online=True)
    elif not pairing.by_agreement:
        activity.record(PlayNow(**about(pairing), length=pairing.length, table=table))


def _champions(tournament: Tournament) -> list[Player] | None:
    """None until the event is over."""
    if not tournament.is_finished:
        return None
    return [entry.player for entry in tournament.entries.filter(place=1, took_part=True)]


def _as_in_calendar(t: Tournament) -> tuple[object, ...]:
    cancelled = t.status == Tournament.Status.CANCELLED
    dates = t.starts_at or t.started_at, t.deadline, t.days_per_round, t.round_dates, t.time_zone
    return t.name, t.description, dates, t.is_over_days and t.started_at, cancelled


def _lock(tournament: Tournament) -> None:
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())
