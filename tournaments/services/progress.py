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
from tournaments.models import Entry, Pairing, Tournament

from . import legs
from .access import require_status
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
) -> Iterator[None]:
    """Lock and refresh an event, let the caller change it, and derive all that follows."""
    with transaction.atomic():
        _lock(tournament)
        was_finished = tournament.is_finished
        # The caller should judge by every result so far, even one that the worker has yet to see.
        if catch_up and legs.take_in(tournament):
            reconcile(tournament, None, confirm=True)
        yield
        if tournament.status in STARTED:
            legs.take_in(tournament)
            reconcile(tournament, author, confirm=confirm)
        tournament.save()
        live.nudge(tournament.topic)
    if tournament.is_finished and not was_finished:
        _congratulate(tournament)
    follow_up(tournament)


@contextmanager
def directing(
    director: Player, tournament: Tournament, *statuses: str, confirm: bool = False
) -> Iterator[None]:
    """`changing`, by a director of the club, while the event has one of these statuses."""
    clubs.require_director(tournament.club, director)
    with changing(tournament, director, confirm=confirm):
        require_status(tournament, *statuses)
        yield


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


def tell_entrants(
    tournament: Tournament, text: str, key: str = "", author: Player | None = None
) -> None:
    """Call this with no lock held: a large field takes a while."""
    listening = (Entry.Status.ENTERED, Entry.Status.WAITING)
    people = tournament.entries.filter(status__in=listening, player__user__isnull=False)
    if author:
        people = people.exclude(player__blocks__blocked=author)
    for entry in people.select_related("player"):
        accounts.notify(entry.player, f"{tournament}: {text}", tournament.get_absolute_url(), key)


def _congratulate(tournament: Tournament) -> None:
    names = ", ".join(map(str, tournament.entries.filter(place=1)))
    text = _("won by %(names)s.") % {"names": names} if names else _("over, with no winner.")
    tell_entrants(tournament, text, key=tournament.topic)
    live.nudge("tournaments")


def _lock(tournament: Tournament) -> None:
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())
