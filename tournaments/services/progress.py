"""How an event moves on: every change is made under its lock, and then followed up."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from clubs import services as clubs
from common import live
from tournaments import draws
from tournaments.draws import Flight, State
from tournaments.draws.values import fixture_key
from tournaments.models import Pairing, Tournament

from . import legs
from .access import Consequences, refresh, require_status
from .notices import tell_entrants
from .reconciling import reconcile
from .state import snapshot

STARTED = (Tournament.Status.RUNNING, Tournament.Status.FINISHED)
# Matches are opened a few to a transaction, so that SQLite's one writer is never held for long.
_BATCH = 4
_AT_ONCE = 64


@contextmanager
def changing(
    tournament: Tournament,
    author: Player | None = None,
    *,
    confirm: bool = True,
    catch_up: bool = True,
) -> Iterator[list[str]]:
    """Lock and refresh an event, let the caller change it, and derive all that follows.

    The caller adds what its change would do for good to the list that this gives. Unless
    `confirm` is set, the change is then undone, and `Consequences` lists that and what follows.
    """
    with transaction.atomic():
        _lock(tournament)
        upgraded = tournament.layout_due and tournament.is_finished
        champions, in_calendar = _champions(tournament), _as_in_calendar(tournament)
        # The caller should judge by every result so far, even one that the worker has yet to see.
        if catch_up and (legs.take_in(tournament) or tournament.layout_due):
            reconcile(tournament, None)
        consequences: list[str] = []
        yield consequences
        if tournament.status in STARTED:
            legs.take_in(tournament)
            consequences += reconcile(tournament, author)
        if consequences and not confirm:
            raise Consequences(list(dict.fromkeys(consequences)))
        if _as_in_calendar(tournament) != in_calendar:
            tournament.revision, tournament.revised_at = tournament.revision + 1, timezone.now()
        tournament.save()
        live.nudge(tournament.topic)
    if not upgraded and (names := _champions(tournament)) not in (None, champions):
        _congratulate(tournament, names)
    follow_up(tournament)


@contextmanager
def directing(
    director: Player, tournament: Tournament, *statuses: str, confirm: bool = False
) -> Iterator[list[str]]:
    """`changing`, by a director of the club, while the event has one of these statuses."""
    clubs.require_director(tournament.club, director)
    with changing(tournament, director, confirm=confirm) as consequences:
        require_status(tournament, *statuses)
        yield consequences


@contextmanager
def ruling_on(
    director: Player, pairing: Pairing, *statuses: str, version: str, confirm: bool = False
) -> Iterator[list[str]]:
    """`directing`, with a pairing that is still as the director saw it."""
    with directing(director, pairing.tournament, *statuses, confirm=confirm) as consequences:
        refresh(pairing, version)
        yield consequences


def advance(tournament: Tournament) -> None:
    """Take in the results that have no receipt yet."""
    with changing(tournament, catch_up=False):
        pass


def follow_up(tournament: Tournament) -> None:
    """Pair a round that is due, and open the matches that can be played. Beat does any rest."""
    if not tournament.is_running or tournament.paused:
        return
    if tournament.round_due and (tournament.auto_rounds or not tournament.pairings.exists()):
        pair_round(tournament)
    for __ in range(_AT_ONCE // _BATCH):
        if not open_some(tournament):
            break


def pair_round(tournament: Tournament) -> None:
    """Work the round out with no lock held, and store it if nothing has changed meanwhile."""
    seen = snapshot(tournament)
    if not seen.layout.round_due:
        return
    pairs = draws.next_round(seen.spec, seen.field, seen.layout, tournament.draw_seed)
    number = len(seen.field.rounds) + 1
    terms = seen.schedule.terms(Flight.MAIN, number)
    with transaction.atomic():
        _lock(tournament)
        now = snapshot(tournament)
        if tournament.is_running and (now.spec, now.field, now.outcomes) == (
            seen.spec,
            seen.field,
            seen.outcomes,
        ):
            Pairing.objects.bulk_create(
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
            )
            tournament.round_due = False
            tournament.save(update_fields=["round_due"])
            live.nudge(tournament.topic)


def unopened() -> QuerySet[Pairing]:
    return Pairing.objects.filter(
        state=State.READY,
        opened_at=None,
        tournament__status=Tournament.Status.RUNNING,
        tournament__paused=False,
    )


def open_some(tournament: Tournament) -> bool:
    """Open a few matches, and say if there were any."""
    due = unopened().filter(tournament=tournament)
    if not due.exists():
        return False
    with transaction.atomic():
        _lock(tournament)
        for pairing in due.select_related("first__player", "second__player")[:_BATCH]:
            pairing.tournament = tournament
            _open(pairing)
        live.nudge(tournament.topic)
    return True


def _open(pairing: Pairing) -> None:
    tournament = pairing.tournament
    players = [entry.player for entry in pairing.sides]
    pairing.opened_at = timezone.now()
    pairing.save(update_fields=["opened_at"])
    if legs.open_leg(pairing):
        return
    if not pairing.is_over_the_board:
        if not pairing.by_agreement or all(player.is_bot for player in players):
            legs.new_leg(pairing, online=True)
    elif not pairing.by_agreement:
        for player, opponent in zip(players, reversed(players), strict=True):
            words = {"event": tournament, "name": opponent, "length": pairing.length}
            text = _("%(event)s: play %(name)s now, to %(length)s.") % words
            accounts.notify(player, text, pairing.get_absolute_url(), key=tournament.topic)


def _champions(tournament: Tournament) -> list[str] | None:
    """None until the event is over."""
    if not tournament.is_finished:
        return None
    return [str(entry) for entry in tournament.entries.filter(place=1, took_part=True)]


def _as_in_calendar(t: Tournament) -> tuple[object, ...]:
    cancelled = t.status == Tournament.Status.CANCELLED
    return t.name, t.description, t.starts_at or t.started_at, t.deadline, t.time_zone, cancelled


def _congratulate(tournament: Tournament, champions: list[str] | None) -> None:
    names = {"names": ", ".join(champions or ())}
    text = _("won by %(names)s.") % names if champions else _("over, with no winner.")
    tell_entrants(tournament, text, key=tournament.topic)
    live.nudge("tournaments")


def _lock(tournament: Tournament) -> None:
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())
