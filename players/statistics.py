"""Sums over a player's seats. The caller has kept to the seats that the reader may see."""

from collections import deque
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet

from accounts.models import Player
from analysis.models import Performance
from analysis.performance import Tally, rate
from analysis.queries import pooled, unaided
from games.engine import How, Level
from games.models import Game, Seat

RECENT_MATCHES = 20

_RECORD = {
    "played": Count("pk"),
    "won": Count("pk", filter=Q(match__result__winner=F("player"))),
    "lost": Count("pk", filter=Q(match__result__loser=F("player"))),
}


def record(seats: QuerySet[Seat]) -> dict[str, int]:
    return seats.aggregate(**_RECORD)


def record_by_length(seats: QuerySet[Seat]) -> list[Any]:
    rows = seats.values(length=F("match__length")).annotate(**_RECORD).order_by("length")
    return sorted(rows, key=lambda row: not row["length"])


def games_by_level(seats: QuerySet[Seat]) -> dict[str, dict[str, int]]:
    """How many games were won and lost as singles, gammons and backgammons."""
    counts = {level.value: {"won": 0, "lost": 0} for level in Level}
    for index in (0, 1):
        games = Game.objects.filter(match__in=seats.filter(index=index).order_by().values("match"))
        played = games.exclude(how=How.CONCEDED).order_by()
        for level, winner, count in played.values_list("level", "winner").annotate(Count("pk")):
            counts[level]["won" if winner == index else "lost"] += count
    return counts


def rivals(player: Player, seats: QuerySet[Seat], most: int) -> list[Any]:
    """The commonest opponents, with the player's record against each, and where they met."""
    across = Seat.objects.filter(match__in=seats.order_by().values("match")).exclude(player=player)
    rows = across.values("player_id", name=F("player__name"), kind=F("player__kind")).annotate(
        played=Count("pk"),
        won=Count("pk", filter=Q(match__result__winner=player)),
        lost=Count("pk", filter=Q(match__result__loser=player)),
        club=Max("match__club__name"),
    )
    return list(rows.order_by("-played", "name", "player_id")[:most])


def own_tally(seats: QuerySet[Seat]) -> Tally:
    return pooled(Performance.objects.filter(seat__in=seats.order_by()))


def opponents_tally(player: Player, seats: QuerySet[Seat]) -> Tally:
    both = Performance.objects.filter(seat__match__in=seats.order_by().values("match"))
    return pooled(both.exclude(seat__player=player))


def pr_line(seats: QuerySet[Seat]) -> list[tuple[datetime, float]]:
    """After each analysed match, the PR pooled over it and the matches just before."""
    rows = unaided(
        Performance.objects.filter(seat__in=seats.order_by(), seat__match__date_known=True)
    )
    window: deque[tuple[float, int]] = deque(maxlen=RECENT_MATCHES)
    line = []
    for at, loss, decisions in rows.order_by("seat__played_at", "pk").values_list(
        "seat__played_at",
        F("checker_loss") + F("cube_loss"),
        F("checker_decisions") + F("cube_decisions"),
    ):
        if decisions:
            window.append((loss, decisions))
            line.append((at, rate(*map(sum, zip(*window, strict=True))) or 0.0))
    return line
