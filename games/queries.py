"""Lists of matches and challenges, for pages and the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import Player
from clubs.models import Club
from common.errors import NotFound
from common.prepared import prepared
from games.models import Match, OpenChallenge, Seat
from games.models.matches import seen_by
from games.terms import is_correspondence

MOST_TO_WATCH = 100


@dataclass(frozen=True)
class MyMatch:
    """A match that is not over, from one player's seat."""

    match: Match
    seat: int

    @property
    def opponent(self) -> Player:
        return self.match.players[1 - self.seat]

    @property
    def score(self) -> tuple[int, int]:
        score = self.match.state.score
        return score[self.seat], score[1 - self.seat]

    @property
    def needs(self) -> str:
        """`accept`, `ready` or `turn` if it waits for this player; empty if for the other."""
        match, state = self.match, self.match.state
        if state.pause.paused:
            return ""
        if state.is_playing:
            return "turn" if state.to_act == self.seat else ""
        came, other_came = state.turned_up[self.seat], state.turned_up[1 - self.seat]
        if state.ready[self.seat] or (came and not other_came):
            return ""
        return "accept" if match.challenger_id == self.opponent.pk and not came else "ready"


def matches_in_hand(player: Player) -> list[MyMatch]:
    """A player's online matches that are not over, those that wait for them first."""
    mine = [MyMatch(match, match.players.index(player)) for match in _matches(_in_hand(player))]
    return sorted(mine, key=lambda each: (not each.needs, not each.match.event_name))


@prepared
def _in_hand(player: Player) -> QuerySet[Seat, str]:
    seats = Seat.objects.filter(player=player, played_at=None, match__source=Match.Source.ONLINE)
    seats = seats.exclude(match__status=Match.Status.CANCELLED).order_by("-match__updated_at")
    return seats.values_list("match", flat=True)[:100]


def history(player: Player, viewer: Player | None) -> QuerySet[Seat]:
    """A player's seats in finished matches that the viewer may see, latest first."""
    seats = player.seats.filter(played_at__isnull=False)
    if viewer != player:
        seats = seats.filter(seen_by(viewer, "match__"))
    if player.is_bot:
        seats = seats.exclude(match__seats__player__kind=Player.Kind.VISITOR)
    return seats.order_by("-played_at", "-id")


def matches_to_watch(most: int) -> list[Match]:
    return _matches(_watchable()[:most])


@prepared
def _watchable() -> QuerySet[Match, str]:
    playing = Match.objects.filter(status=Match.Status.PLAYING).visible_to(None).without_visitors()
    return playing.order_by("-updated_at").values_list("pk", flat=True)[:MOST_TO_WATCH]


def club_matches_to_watch(club: Club, viewer: Player | None, most: int) -> list[Match]:
    """The club's own, and any that one of its members is playing."""
    seated = Seat.objects.filter(played_at=None, player__memberships__club=club)
    playing = Match.objects.filter(Q(club=club) | Q(pk__in=seated.values("match")))
    shown = playing.filter(status=Match.Status.PLAYING).visible_to(viewer).without_visitors()
    return _matches(shown.order_by("-updated_at").values_list("pk", flat=True)[:most])


class Watchable(NamedTuple):
    boards: list[Match]
    live: list[Match]
    """The rest, which are only listed."""


def boards_among(matches: list[Match], viewer: Player | None, most: int) -> Watchable:
    """Those to draw: the ones that are moving, in an order that does not change with each move.

    Never the viewer's own, since a drawn board's socket would say that they were at it.
    """
    lately = timezone.now() - timedelta(minutes=3)
    others = [match for match in matches if viewer not in match.players]
    others.sort(key=lambda match: (match.updated_at < lately, match.created_at))
    boards = others[:most]
    return Watchable(boards, [match for match in matches if match not in boards])


def _matches(ids: Iterable[str]) -> list[Match]:
    """Ids are asked for first, which on most pages is all: there are none."""
    if not (wanted := list(ids)):
        return []
    found = {match.pk: match for match in _with_players(wanted)}
    return [found[pk] for pk in wanted if pk in found]


@prepared
def _with_players(ids: list[str]) -> QuerySet[Match]:
    return Match.objects.with_players().filter(pk__in=ids)


def lobby_challenges(viewer: Player | None) -> list[OpenChallenge]:
    """Listed challenges that can be played now, by length and then by clock."""
    offers = OpenChallenge.objects.filter(match=None, expires_at__gt=timezone.now())
    if viewer:
        offers = offers.filter(Q(listed=True) | Q(challenger=viewer))
        offers = offers.exclude(challenger__blocks__blocked=viewer)
        offers = offers.exclude(challenger__blocked_by__player=viewer)
    else:
        offers = offers.filter(listed=True)
    here = {*presence.online().values_list("pk", flat=True), viewer and viewer.pk}
    playable = [
        offer
        for offer in offers.filter(challenger__user__is_active=True).select_related("challenger")
        if offer.challenger_id in here or is_correspondence(offer.rules)
    ]
    return sorted(playable, key=_by_length_and_clock)


def find_open_challenge(challenge_id: str, viewer: Player | None) -> OpenChallenge:
    offers = OpenChallenge.objects.filter(expires_at__gt=timezone.now())
    offer = offers.select_related("challenger", "match").filter(pk=challenge_id).first()
    if offer is None:
        raise NotFound(_("That challenge has been withdrawn, or has run out."))
    if offer.match and offer.private and viewer not in offer.match.players:
        raise NotFound(_("Somebody has already accepted that challenge."))
    return offer


def _by_length_and_clock(offer: OpenChallenge) -> tuple[float, float]:
    clock = offer.rules.clock
    return offer.rules.length or float("inf"), clock.delay if clock else float("inf")
