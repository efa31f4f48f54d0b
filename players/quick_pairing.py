"""One tap in the lobby: take the open challenge of the nearest rating, or leave one and wait.

Nothing runs in the background. Whoever is waiting asks to `look_again` every few seconds.
"""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games import services as games
from games.engine import Rules
from games.models import Match, OpenChallenge, Seat
from games.queries import lobby_challenges
from games.services.challenges import QUICK_LIFETIME
from games.terms import named_clock
from ratings.queries import ratings_of

CLOCKS = ("speed", "standard", "casual")
# Ratings this far apart are paired at once. The gap grows with the longer of the two waits.
NEAR = 150
WIDER_EACH_SECOND = 20


class Terms(NamedTuple):
    length: int
    clock: str

    @property
    def rules(self) -> Rules:
        return Rules(self.length, clock=named_clock(self.clock, self.length))


# Few, so that a small site's players meet.
IN_THE_LOBBY = [
    *(Terms(length, "speed") for length in (1, 3, 5)),
    *(Terms(length, "standard") for length in (3, 5, 7)),
    Terms(7, "casual"),
]


def waiting_for_each(offers: list[OpenChallenge], viewer: Player | None) -> list[tuple[Terms, int]]:
    """The lobby's terms, with how many of these challenges a tap on each could take."""
    waiting = Counter(offer.rules for offer in offers if _is_for(offer, viewer))
    return [(terms, waiting[terms.rules]) for terms in IN_THE_LOBBY]


@transaction.atomic
def pair(player: Player, terms: Terms) -> OpenChallenge:
    """Somebody else's challenge, which now has its `match`; or else the player's own."""
    offer = _own(player).first()
    if offer is None or offer.rules != terms.rules:
        _own(player).delete()
        offer = games.open_challenge(player, terms.rules, rated=True, quick=True)
    return look_again(player, offer.pk)


def look_again(player: Player, challenge_id: str) -> OpenChallenge:
    """As `pair`, for a player who is waiting. If it takes another's challenge, their own goes."""
    now = timezone.now()
    made = player.open_challenges.filter(quick=True, expires_at__gt=now)
    own = made.filter(pk=challenge_id).first()
    if own is None:
        raise NotFound(_("That challenge has been withdrawn, or has run out."))
    if own.match_id:
        return own
    if own.expires_at < now + QUICK_LIFETIME / 2:
        _own(player).update(expires_at=now + QUICK_LIFETIME)
    best = _nearest(own, now)
    return _take(own, best) if best else own


def _own(player: Player) -> QuerySet[OpenChallenge]:
    return player.open_challenges.filter(quick=True, match=None, expires_at__gt=timezone.now())


def _is_for(offer: OpenChallenge, player: Player | None) -> bool:
    """A person is paired with people, and a program with programs."""
    alike = offer.challenger.automated == bool(player and player.automated)
    return alike and offer.rated and not offer.private and offer.challenger != player


def _nearest(own: OpenChallenge, now: datetime) -> OpenChallenge | None:
    player = own.challenger
    offers = [o for o in lobby_challenges(player) if o.rules == own.rules and _is_for(o, player)]
    if not offers:
        return None
    others = [offer.challenger for offer in offers]
    # Only a live match between two people has pauses.
    at_a_board = Seat.objects.filter(
        player__in=others,
        played_at=None,
        match__status=Match.Status.PLAYING,
        match__rules__pauses=True,
    )
    busy = set(at_a_board.values_list("player", flat=True))
    ratings = ratings_of([player, *others])

    def gap(offer: OpenChallenge) -> float:
        return abs(ratings[offer.challenger_id].value - ratings[player.pk].value)

    def is_near_enough(offer: OpenChallenge) -> bool:
        waited = now - min(offer.created_at, own.created_at)
        return gap(offer) <= NEAR + WIDER_EACH_SECOND * waited.total_seconds()

    free = (offer for offer in offers if offer.challenger_id not in busy and is_near_enough(offer))
    return min(free, key=lambda offer: (gap(offer), offer.created_at), default=None)


@transaction.atomic
def _take(own: OpenChallenge, other: OpenChallenge) -> OpenChallenge:
    # Both are locked in one order, since the other player may be taking this one's just now.
    both = OpenChallenge.objects.filter(pk__in=[own.pk, other.pk]).order_by("pk")
    locked = {offer.pk: offer for offer in both.select_for_update()}
    if len(locked) < 2 or any(offer.match_id for offer in locked.values()):
        return locked.get(own.pk, own)
    other.match = games.accept_open_challenge(own.challenger, other.pk)
    own.delete()
    return other
