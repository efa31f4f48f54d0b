"""A player's matches beside their usual play. A review only describes: it changes nothing."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player, User
from analysis.honesty import Comparison, Sums
from analysis.models import Conduct
from clubs.services import require_director
from common.sorting import in_order
from games.models import Match, Seat
from games.models.matches import seen_by
from moderation.services import require_power
from tournaments.models import Tournament

USUAL_PERIOD = timedelta(days=365)
LATEST_CHOICES = (5, 10, 25, 50)
# Thinking times are compared with so many recent seats, if enough have enough plays of each kind.
TIMED_SEATS, LEAST_SEATS, LEAST_PLAYS = 1000, 30, 5

_unaided = Conduct.objects.filter(seat__match__tutored=False, seat__performance__set_up=False)
_timed = Q(hard_plays__gte=LEAST_PLAYS, easy_plays__gte=LEAST_PLAYS, easy_seconds__gt=0)


@dataclass(frozen=True)
class MatchReview:
    """`match` and `opponent` are None if the reader may not see them.

    `time_chance` is the share of `timed` other seats on the site whose time on hard plays, in
    proportion to that on the others, is as far from the middle as this.
    """

    match: Match | None
    opponent: Player | None
    conduct: Conduct
    comparison: Comparison
    time_chance: float | None
    timed: int


@dataclass(frozen=True)
class Review:
    player: Player
    comparison: Comparison
    matches: list[MatchReview]

    @property
    def by_token(self) -> int:
        return sum(each.conduct.by_token for each in self.matches)

    @property
    def by_page(self) -> int:
        return sum(each.conduct.by_page for each in self.matches)


def event_seats(event: Tournament) -> QuerySet[Seat]:
    return Seat.objects.filter(match__leg__pairing__tournament=event, played_at__isnull=False)


def review_event(director: Player, event: Tournament) -> list[Review]:
    """Those who are marked or used a token come first, and the rest are by name."""
    require_director(event.club, director)
    people = event_seats(event).exclude(player__kind=Player.Kind.BOT)
    rows = _unaided.filter(seat__in=people)
    others = _unaided.filter(seen_by(director, "seat__match__")).exclude(seat__in=people)
    reviews = in_order(_reviews(director, rows, others), lambda each: each.player.name)
    return sorted(reviews, key=lambda each: (not each.comparison.is_marked, not each.by_token))


def awaiting_review(event: Tournament) -> int:
    """How many of its matches have been played on the site and not yet analysed."""
    waiting = event_seats(event).filter(index=0, match__started_at__isnull=False, conduct=None)
    return waiting.count()


def review_player(moderator: User, player: Player, latest: int) -> Review | None:
    """Their `latest` matches. A private one is included only if it was rated, and is not named."""
    require_power(moderator, player.user)
    counted = Q(seat__match__rated=True) | Q(seat__match__strike__isnull=False)
    rows = _unaided.filter(
        counted | seen_by(moderator.player, "seat__match__"), seat__player=player
    )
    ids = list(rows.order_by("-seat__played_at").values_list("pk", flat=True)[:latest])
    found = _reviews(moderator.player, rows.filter(pk__in=ids), rows.exclude(pk__in=ids))
    return found[0] if found else None


def _reviews(reader: Player, rows: QuerySet[Conduct], others: QuerySet[Conduct]) -> list[Review]:
    """Each player of `rows`, beside their own of `others`."""
    players = rows.values("seat__player")
    usual = _sums_by_player(others.filter(seat__player__in=players))
    matches = Match.objects.visible_to(reader).filter(pk__in=rows.values("seat__match"))
    visible, ratios = matches.with_players().in_bulk(), _recent_time_ratios()
    by_player = defaultdict(list)
    for conduct in rows.select_related("seat__player").order_by("seat__played_at"):
        seat, match = conduct.seat, visible.get(conduct.seat.match_id)
        sums = Sums(*(getattr(conduct, name) for name in Sums._fields))
        by_player[seat.player].append(
            MatchReview(
                match,
                match.players[1 - seat.index] if match else None,
                conduct,
                Comparison.of(sums, usual.get(seat.player_id, Sums())),
                _time_chance(conduct, ratios),
                len(ratios),
            )
        )
    return [
        Review(player, Comparison.of(_total(own), usual.get(player.pk, Sums())), own)
        for player, own in by_player.items()
    ]


def _total(reviews: Iterable[MatchReview]) -> Sums:
    return Sums.total(each.comparison.played for each in reviews)


def _sums_by_player(rows: QuerySet[Conduct]) -> dict[int, Sums]:
    recent = rows.filter(seat__played_at__gte=timezone.now() - USUAL_PERIOD)
    sums = recent.values_list("seat__player").annotate(*map(Sum, Sums._fields))
    return {player: Sums(*figures) for player, *figures in sums}


def _recent_time_ratios() -> list[float]:
    people = _unaided.filter(_timed, by_page__gt=0, by_token=0).order_by("-pk")
    ratios = people.annotate(ratio=F("hard_seconds") / F("easy_seconds"))
    return sorted(ratios.values_list("ratio", flat=True)[:TIMED_SEATS])


def _time_chance(conduct: Conduct, ratios: list[float]) -> float | None:
    if len(ratios) < LEAST_SEATS or min(conduct.hard_plays, conduct.easy_plays) < LEAST_PLAYS:
        return None
    if conduct.hard_seconds is None or not conduct.easy_seconds:
        return None
    below = bisect_left(ratios, conduct.hard_seconds / conduct.easy_seconds)
    return min(2 * (min(below, len(ratios) - below) + 1) / len(ratios), 1)
