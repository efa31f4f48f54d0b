"""Finding an opponent: by name, from the lobby, by link, or again."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from common import live
from common.errors import Conflict, Forbidden, Invalid, NotFound
from common.limits import Limit
from common.prepared import prepared
from games import presenting
from games.engine import Action, Kind, Rules
from games.engine.codec import encode
from games.models import Match, OpenChallenge, Seat
from games.terms import is_correspondence
from moderation.models import Block
from moderation.services import either_blocks

from .creating import create_match, require_ratable
from .loading import lock
from .writing import advance

CHALLENGES = Limit("challenges", 120, 600)
MOST_OPEN_CHALLENGES = 5
# A quick challenge outlasts its maker's last look by this long, and its match waits as long.
QUICK_LIFETIME = timedelta(minutes=10)


def lifetime(rules: Rules) -> timedelta:
    """How long a challenge waits for an answer."""
    return timedelta(days=7 if is_correspondence(rules) else 1)


def challenge(
    challenger: Player,
    opponent: Player,
    rules: Rules,
    *,
    rated: bool,
    private: bool = False,
    tutored: bool = False,
    rematch_of: Match | None = None,
    club: Club | None = None,
) -> Match:
    """With a `club`, of which both must be members, it counts on that club's list too."""
    require_willing(challenger, opponent)
    if club and not _has_both(club, challenger, opponent):
        raise Invalid(_("You must both be members of %(club)s.") % {"club": club})
    if club and not rated:
        raise Invalid(_("Only a rated match can count for a club."))
    if club and private and not club.private:
        raise Invalid(_("A match that counts for a club is among its results, so is not private."))
    CHALLENGES.count(challenger.pk)
    return create_match(
        [challenger, opponent],
        rules,
        rated=rated,
        private=private or bool(club and club.private),
        tutored=tutored,
        club=club,
        ready_by=timezone.now() + lifetime(rules),
        challenger=challenger,
        rematch_of=rematch_of,
    )


def _has_both(club: Club, *players: Player) -> bool:
    return club.memberships.filter(player__in=players).count() == 2


@transaction.atomic
def rematch(player: Player, match_id: str) -> Match:
    """The same terms again. Whichever player asks second gets the match that the first made."""
    match = lock(match_id)
    seat = match.seat_of(player)
    if seat is None:
        raise Forbidden(_("You did not play in this match."), code="not_seated")
    if not match.is_over or match.source != Match.Source.ONLINE:
        raise Invalid(_("A rematch follows a match that was played here to its end."))
    require_willing(player, match.players[1 - seat])
    if offered := Match.objects.filter(rematch_of=match).first():
        if offered.status != Match.Status.CANCELLED:
            return offered
        Match.objects.filter(pk=offered.pk).update(rematch_of=None)
    rules = replace(match.state.rules, compulsory=False, people_only=False, lapses=False)
    club = None if match.event_url else match.club
    club = club if club and _has_both(club, *match.players) else None
    again = challenge(
        player,
        match.players[1 - seat],
        rules,
        rated=match.rated,
        private=match.is_private and club is None,
        club=club,
        tutored=match.tutored,
        rematch_of=match,
    )
    live.publish(match.topic, presenting.rematch_offer(again))
    return again


def offered_rematch(match_id: str) -> Match | None:
    waiting = Match.objects.filter(rematch_of=match_id, status=Match.Status.WAITING)
    return waiting.select_related("challenger").first()


@transaction.atomic
def open_challenge(
    challenger: Player,
    rules: Rules,
    *,
    rated: bool,
    private: bool = False,
    listed: bool = True,
    quick: bool = False,
) -> OpenChallenge:
    require_ratable(rules, rated)
    now = timezone.now()
    waiting = challenger.open_challenges.filter(match=None, expires_at__gt=now)
    if waiting.count() >= MOST_OPEN_CHALLENGES:
        raise Invalid(_("You have five challenges open. Withdraw one first."))
    CHALLENGES.count(challenger.pk)
    live.publish_change("lobby")
    return challenger.open_challenges.create(
        stored_rules=encode(rules),
        rated=rated,
        private=private,
        listed=listed,
        quick=quick,
        expires_at=now + (QUICK_LIFETIME if quick else lifetime(rules)),
    )


@transaction.atomic
def accept_open_challenge(player: Player, challenge_id: str) -> Match:
    offer = _lock_open_challenge(challenge_id)
    if offer.challenger == player:
        raise Invalid(_("This is your own challenge. Somebody else has to accept it."))
    require_willing(player, offer.challenger)
    offer.match = create_match(
        [offer.challenger, player],
        offer.rules,
        rated=offer.rated,
        private=offer.private,
        ready_by=timezone.now() + (QUICK_LIFETIME if offer.quick else lifetime(offer.rules)),
    )
    offer.save(update_fields=["match"])
    _tell_of(offer)
    return offer.match


@transaction.atomic
def withdraw_open_challenge(player: Player, challenge_id: str) -> None:
    offer = _lock_open_challenge(challenge_id)
    if offer.challenger != player:
        raise Forbidden(_("That is not your challenge."))
    _tell_of(offer)
    offer.delete()


@prepared
def _unwanted() -> QuerySet[Match, str]:
    this = OuterRef("pk")
    blocked = Block.objects.filter(player__seats__match=this, blocked__seats__match=this)
    gone = Q(player__user__is_active=False) | Q(player__kind=Player.Kind.DELETED)
    return Match.objects.filter(
        Exists(blocked) | Exists(Seat.objects.filter(gone, match=this)),
        status=Match.Status.WAITING,
        source=Match.Source.ONLINE,
        event_url="",
    ).values_list("id", flat=True)


def call_off_unwanted() -> None:
    """Clear away the challenges that `require_willing` would no longer let anybody accept."""
    for match_id in _unwanted():
        with transaction.atomic():
            match = lock(match_id)
            if match.status == Match.Status.WAITING:
                advance(match, Action(Kind.CALL_OFF), timezone.now())


def require_willing(player: Player, opponent: Player) -> None:
    """Refuse a friendly match against somebody who is blocked, blocks, is suspended or is gone."""
    if opponent == player:
        raise Invalid(_("You cannot challenge yourself."))
    if opponent.is_bot:
        return
    if not (opponent.user and opponent.user.is_active) or either_blocks(player, opponent):
        raise Invalid(_("You cannot play %(name)s.") % {"name": opponent}, code="unavailable")


def _lock_open_challenge(challenge_id: str) -> OpenChallenge:
    live_ones = OpenChallenge.objects.filter(expires_at__gt=timezone.now())
    offer = live_ones.select_for_update().filter(pk=challenge_id).first()
    if offer is None:
        raise NotFound(_("That challenge has been withdrawn, or has run out."))
    if offer.match_id:
        raise Conflict(_("Somebody has already accepted that challenge."))
    return offer


def _tell_of(offer: OpenChallenge) -> None:
    live.publish_change("lobby")
    live.publish_change(f"challenge.{offer.id}")
