"""Reading PR. A rating over several matches pools their sums; it never averages their ratings."""

from datetime import timedelta
from typing import Any

from django.db.models import BooleanField, Count, ExpressionWrapper, F, FloatField, Q, QuerySet, Sum
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import Player
from analysis.evaluator import engine_installed
from analysis.models import Performance, Report
from analysis.performance import Tally
from clubs.models import Club
from games.models import Match

# On a leaderboard, a PR from fewer decisions than this is provisional, and from a tenth unlisted.
SETTLED_DECISIONS = 1000
LEADERBOARD_PERIOD = timedelta(days=365)


def unaided(performances: QuerySet[Performance]) -> QuerySet[Performance]:
    """Those that count in statistics. One with the tutor, or from a set-up, has only a report."""
    return performances.filter(seat__match__tutored=False, set_up=False)


def tallies_of(match: Match) -> list[Tally]:
    """Both players', in seat order; none until the match has been analysed."""
    rows = Performance.objects.filter(seat__match=match).order_by("seat__index")
    return [row.tally for row in rows]


def awaiting_analysis(player: Player) -> int:
    """How many of a player's matches are in the queue, or are imports about to join it."""
    unqueued = Q(match__source=Match.Source.IMPORTED, match__report=None, match__games__number=1)
    due = player.seats.filter(Q(match__report__status=Report.Status.QUEUED) | unqueued)
    return due.distinct().count() if engine_installed() else 0


def pr_leaderboard(club: Club | None = None) -> QuerySet[Any]:
    """Each `player_id`'s `pr` and `matches` over the last year's rated matches between people.

    Settled players come first. Imports and games with bots are left out: they can be picked, or
    played with help. Bots' accounts are listed only by a club in whose events they played.
    """
    rows = Performance.objects.filter(
        seat__match__rated=True,
        seat__played_at__gte=timezone.now() - LEADERBOARD_PERIOD,
        seat__player__kind=Player.Kind.PERSON,
        seat__player__user__is_active=True,
    ).exclude(seat__match__seats__player__kind=Player.Kind.BOT)
    rows = rows.filter(Q(seat__match__club=club) if club else Q(seat__player__automated=False))
    return (
        rows.values(player_id=F("seat__player"))
        .annotate(
            matches=Count("pk"),
            decisions=Sum(F("checker_decisions") + F("cube_decisions")),
            loss=Sum(F("checker_loss") + F("cube_loss")),
        )
        .filter(decisions__gte=SETTLED_DECISIONS // 10)
        .annotate(
            pr=500 * F("loss") / Cast("decisions", FloatField()),
            provisional=ExpressionWrapper(Q(decisions__lt=SETTLED_DECISIONS), BooleanField()),
        )
        .order_by("provisional", "pr", "player_id")
    )
