"""Sums over a player's seats. The caller has kept to the seats that the reader may see."""

from collections import deque
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from accounts.models import Player
from analysis.models import Performance
from analysis.performance import Tally, rate
from analysis.queries import unaided
from games.engine import How, Level
from games.models import Seat
from games.models.matches import has_moves

RECENT_MATCHES = 20

_RECORD = {
    "played": Count("pk"),
    "won": Count("pk", filter=Q(match__result__winner=F("player"))),
    "lost": Count("pk", filter=Q(match__result__loser=F("player"))),
}
_SUMMED = ("checker_loss", "checker_decisions", "cube_loss", "cube_decisions", "blunders")
_SUMS = {f"all_{name}": Sum(name) for name in _SUMMED}
_performances = unaided(Performance.objects.order_by("seat__played_at", "pk")).values_list(
    "seat__played_at", "seat__match__date_known", *Tally.__slots__
)


class LengthRecord(NamedTuple):
    length: int
    played: int
    won: int
    lost: int


class LevelRecord(NamedTuple):
    won: int
    lost: int


class Games(NamedTuple):
    single: LevelRecord
    gammon: LevelRecord
    backgammon: LevelRecord


class Rival(NamedTuple):
    player_id: int
    name: str
    kind: str
    picture_id: str | None
    played: int
    won: int
    lost: int
    club: str | None


def record(seats: QuerySet[Seat]) -> dict[str, int]:
    """With how many of the matches have moves."""
    return seats.aggregate(**_RECORD, with_moves=Count("pk", filter=has_moves("match__")))


def record_by_length(seats: QuerySet[Seat]) -> tuple[LengthRecord, ...]:
    rows = seats.values(length=F("match__length")).annotate(**_RECORD).order_by("length")
    return tuple(LengthRecord(**row) for row in sorted(rows, key=lambda row: not row["length"]))


def games_by_level(seats: QuerySet[Seat]) -> Games:
    """How many games were won and lost as singles, gammons and backgammons."""
    counts = {level.value: {"won": 0, "lost": 0} for level in Level}
    columns = ("index", "match__games__level", "match__games__winner", "match__games__how")
    for index, level, winner, how, count in (
        seats.order_by().values_list(*columns).annotate(Count("pk"))
    ):
        if level and how != How.CONCEDED:
            counts[level]["won" if winner == index else "lost"] += count
    return Games(*(LevelRecord(**each) for each in counts.values()))


def rivals(player: Player, seats: QuerySet[Seat], most: int) -> tuple[Rival, ...]:
    """The commonest opponents, with the player's record against each, and where they met."""
    across = Seat.objects.filter(match__in=seats.order_by().values("match")).exclude(player=player)
    rows = across.values(
        "player_id", name=F("player__name"), kind=F("player__kind"), picture_id=F("player__picture")
    ).annotate(
        played=Count("pk"),
        won=Count("pk", filter=Q(match__result__winner=player)),
        lost=Count("pk", filter=Q(match__result__loser=player)),
        club=Max("match__club__name"),
    )
    return tuple(Rival(**row) for row in rows.order_by("-played", "name", "player_id")[:most])


def both_sides(player: Player, seats: QuerySet[Seat]) -> tuple[Tally, Tally]:
    """Enough for the PR and the blunders of the player, and of their opponents together."""
    both = unaided(Performance.objects.filter(seat__match__in=seats.order_by().values("match")))
    sums = both.values(own=Q(seat__player=player)).annotate(**_SUMS).order_by()
    found = {row["own"]: Tally(**{name: row[f"all_{name}"] for name in _SUMMED}) for row in sums}
    return found.get(True, Tally()), found.get(False, Tally())


def performance(seats: QuerySet[Seat]) -> tuple[Tally, list[tuple[datetime, float]]]:
    """The sum of a player's analysed matches, and after each the PR pooled over the last few."""
    rows = list(_performances.filter(seat__in=seats.order_by()))
    window: deque[tuple[float, int]] = deque(maxlen=RECENT_MATCHES)
    line = []
    for at, date_known, *figures in rows:
        tally = Tally(*figures)
        if date_known and tally.decisions:
            window.append((tally.checker_loss + tally.cube_loss, tally.decisions))
            line.append((at, rate(*map(sum, zip(*window, strict=True))) or 0.0))
    return Tally(*map(sum, list(zip(*rows, strict=True))[2:])), line
