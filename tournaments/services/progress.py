"""How an event moves on: every change is made under its lock, and then followed up."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common import live
from common.errors import Conflict, Consequences, Forbidden
from games.models import Match
from tournaments.draws import Flight, State
from tournaments.draws.values import fixture_key
from tournaments.models import Pairing, Tournament
from tournaments.models.play import PairingQuerySet
from tournaments.notices.base import about
from tournaments.notices.events import Finished
from tournaments.notices.pairings import PlayNow

from . import legs
from .access import refresh, require_status, require_unsettled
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
        live.publish_change(tournament.topic)
    if not upgraded and (winners := _champions(tournament)) not in (None, champions):
        activity.record(Finished(subject=tournament, champions=winners or []))
        live.publish_change("tournaments")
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


def advance(tournament: Tournament) -> None:
    """Take in the results that have no receipt yet."""
    with changing(tournament, catch_up=False):
        pass


def follow_up(tournament: Tournament) -> None:
    """Pair a round that is due, and open the matches that can be played. Beat does any rest."""
    if not tournament.is_running or tournament.paused:
        return
    if tournament.round_due and (
        tournament.spec.pairs_by_itself() or not tournament.pairings.exists()
    ):
        pair_round(tournament)
    for __ in range(_AT_ONCE // _BATCH):
        if not open_some(tournament):
            break


def start_round(director: Player, tournament: Tournament) -> None:
    """Pair the next round of an event whose rounds do not follow by themselves."""
    with directing(director, tournament, Tournament.Status.RUNNING):
        if not tournament.round_due:
            raise Conflict(_("No round is waiting to be paired."))
    pair_round(tournament)
    follow_up(tournament)


def play_now(player: Player, pairing: Pairing) -> Match:
    """Open a league match, or one that was put off. If the opponent does not come, it lapses."""
    with changing(pairing.tournament):
        refresh(pairing)
        if pairing.side_of(player) is None:
            raise Forbidden(_("Only its players can open a match."))
        require_status(pairing.tournament, Tournament.Status.RUNNING)
        require_unsettled(pairing)
        if leg := legs.open_leg(pairing):
            return leg.match
        if pairing.tournament.paused or not pairing.by_agreement or pairing.is_over_the_board:
            raise Conflict(_("This match cannot be opened now."))
        return legs.new_leg(pairing, online=True).match


def pair_round(tournament: Tournament) -> None:
    """Work the round out with no lock held, and store it if nothing has changed meanwhile."""
    seen = snapshot(tournament)
    if not seen.layout.round_due:
        return
    pairs = seen.spec.next_round(seen.field, seen.layout, tournament.draw_seed)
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
            live.publish_change(tournament.topic)


def unopened() -> PairingQuerySet:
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
        for pairing in due.with_players()[:_BATCH]:
            pairing.tournament = tournament
            _open(pairing)
        live.publish_change(tournament.topic)
    return True


def _open(pairing: Pairing) -> None:
    pairing.opened_at = timezone.now()
    pairing.save(update_fields=["opened_at"])
    if legs.open_leg(pairing):
        return
    if not pairing.is_over_the_board:
        if not pairing.by_agreement or all(player.is_bot for player in pairing.players):
            legs.new_leg(pairing, online=True)
    elif not pairing.by_agreement:
        activity.record(PlayNow(**about(pairing), length=pairing.length))


def _champions(tournament: Tournament) -> list[Player] | None:
    """None until the event is over."""
    if not tournament.is_finished:
        return None
    return [entry.player for entry in tournament.entries.filter(place=1, took_part=True)]


def _as_in_calendar(t: Tournament) -> tuple[object, ...]:
    cancelled = t.status == Tournament.Status.CANCELLED
    return t.name, t.description, t.starts_at or t.started_at, t.deadline, t.time_zone, cancelled


def _lock(tournament: Tournament) -> None:
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())
