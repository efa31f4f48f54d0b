"""A club's standing ladder: making it, joining it and challenging on it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from clubs.models import Club
from common import live
from common.errors import Conflict, Forbidden, Invalid, NotFound
from common.limits import Limit
from tournaments.draws import Flight, State
from tournaments.draws.formats.ladder import Challenges, Ladder
from tournaments.draws.values import fixture_key
from tournaments.models import Entry, Pairing, Tournament
from tournaments.notices import ladders as notices
from tournaments.notices.base import about

from . import arrangements, entries, setup
from .access import find_tournament, refresh, require_status, require_unsettled
from .no_shows import put_back
from .progress import changing
from .state import snapshot

USUAL_DAYS = 14
CHALLENGES = Limit("ladder challenges", 20, 3600)
RUNNING = Tournament.Status.RUNNING


def find_ladder(pk: str, viewer: Player | None) -> Tournament:
    ladder = find_tournament(pk, viewer)
    if not ladder.is_standing:
        raise NotFound(_("That tournament is not a ladder."))
    return ladder


@transaction.atomic
def create_ladder(
    director: Player, club: Club, *, players: Sequence[Player] = (), **settings: Any
) -> Tournament:
    """It is in play at once, with these players on it from the top down."""
    clubs.require_director(club, director)
    if len(set(players)) < len(players):
        raise Invalid(_("Somebody is listed twice."))
    usual = {"days_per_round": USUAL_DAYS, "access": Tournament.Access.MEMBERS}
    usual["time_zone"] = timezone.get_current_timezone_name()
    fixed = {"format": Ladder.key, "seeding": Tournament.Seeding.MANUAL, "tie_breaks": []}
    ladder = setup.store_new(director, club, usual | settings | fixed)
    many = entries.ManyEntries(ladder)
    for player in players:
        entries.require_willing(director, player)
    many.check(players)
    many.admit(director, players)
    with changing(ladder):
        ladder.seeds = list(ladder.entries.values_list("pk", flat=True))
        ladder.status, ladder.started_at = RUNNING, timezone.now()
    live.publish_change("tournaments")
    return ladder


def join(actor: Player, ladder: Tournament, *, player: Player | None = None) -> None:
    """Start at the foot, as does anybody who comes back. A director can name somebody else."""
    player = player or actor
    if player != actor:
        clubs.require_director(ladder.club, actor)
        entries.require_willing(actor, player)
    with changing(ladder):
        _require_open(ladder)
        if obstacle := entries.obstacle_to_entering(ladder, actor):
            raise Forbidden(obstacle)
        entry = ladder.entries.held_by(player).first()
        if entry and entry.status == Entry.Status.WITHDRAWN:
            _require_member(ladder, actor)
            put_back(entry)
        else:
            entry = entries.admit(ladder, player)
            ladder.seeds.append(entry.pk)
        _add_round(ladder, entry, None)
        activity.record(notices.JoinedLadder(subject=ladder, actor=actor, player=player))


def _require_member(ladder: Tournament, player: Player) -> None:
    """Having once been on a ladder lifts its other limits."""
    if ladder.access == Tournament.Access.MEMBERS:
        clubs.require_membership(ladder.club, player)


def challenge(
    actor: Player, ladder: Tournament, *, opponent: Entry, challenger: Entry | None = None
) -> Pairing:
    """Challenge somebody up to three rungs above. A director can do it for a `challenger`."""
    challenger = challenger or ladder.entries.held_by(actor).first()
    if challenger is None:
        raise Forbidden(_("Join the ladder before you challenge."))
    if challenger.player != actor:
        clubs.require_director(ladder.club, actor)
    with changing(ladder):
        _require_open(ladder)
        seen = snapshot(ladder)
        if obstacle := Challenges(seen.field, seen.layout).obstacle(challenger.pk, opponent.pk):
            raise Conflict(_(obstacle) % {"challenger": challenger, "defender": opponent})
        CHALLENGES.count(actor.pk)
        pairing = _add_round(ladder, challenger, opponent)
        deadline = seen.timetable.planned(pairing.flight, pairing.round)
        arrangements.set_deadline(arrangements.only(pairing), deadline)
        activity.record(
            notices.Challenged(**about(pairing), actor=actor, moment=deadline.isoformat())
        )
    return pairing


def take_back(player: Player, pairing: Pairing) -> None:
    """Take back one's own challenge on a ladder, until a time is agreed or the match is opened."""
    with changing(pairing.tournament):
        refresh(pairing)
        if pairing.side_of(player) != 0:
            raise Forbidden(_("Only its challenger can take a challenge back."))
        require_unsettled(pairing)
        if not can_take_back(pairing):
            raise Conflict(
                _("Only a challenge on a ladder that is not under way can be taken back.")
            )
        arrangements.only(pairing).update(ruling=Pairing.Ruling.VOID)
        activity.record(notices.ChallengeTakenBack(**about(pairing), actor=player))


def can_take_back(pairing: Pairing) -> bool:
    if not pairing.tournament.is_standing or pairing.is_settled:
        return False
    return not (pairing.scheduled_at or pairing.is_reported or pairing.legs.exists())


def _require_open(ladder: Tournament) -> None:
    require_status(ladder, RUNNING)
    if ladder.is_closed:
        raise Conflict(_("The ladder is closed."))


def _add_round(ladder: Tournament, first: Entry, second: Entry | None) -> Pairing:
    number = ladder.pairings.aggregate(last=Max("round", default=0))["last"] + 1
    return ladder.pairings.create(
        key=fixture_key(Flight.MAIN, number, 0),
        flight=Flight.MAIN,
        round=number,
        index=0,
        first=first,
        second=second,
        state=State.READY if second else State.BYE,
        length=ladder.match_length,
        clock=ladder.clock,
        paired_at=timezone.now(),
    )
