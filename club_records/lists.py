"""A club's rating list, as it stands or as it stood."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta
from django.db.models import Count, Exists, Max, OuterRef
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.models.matches import noon_of
from ratings import formula
from ratings.models import Rating, RatingChange, Start
from ratings.replay import standing_in, with_last_change
from ratings.standings import Standing, Standings, counted_results, starts_of

INACTIVE_AFTER = timedelta(days=365)


@dataclass
class Row:
    player: Player
    is_member: bool
    is_rated: bool
    """False for somebody who has neither played nor brought a rating."""
    value: float | None
    """None on a day before that of the rating which they brought."""
    experience: int
    is_provisional: bool
    change: float
    """Over the month before."""
    won: int
    lost: int
    last_played: date | None
    is_active: bool
    rank: int | None = None


def rating_list(club: Club, day: date | None = None) -> list[Row]:
    """Every member and everybody who has been on the list, best first, and not yet ranked."""
    today = day or timezone.localdate()
    end = _end_of(day) if day else None
    starts = starts_of(club)
    now = _standings(club, starts, end)
    earlier = _standings(club, starts, _end_of(today - relativedelta(months=1)))
    won, lost, last = _tallies(club, end)
    joined = dict(club.memberships.values_list("player", "joined_at"))
    rows = []
    for pk, player in Player.objects.in_bulk({*joined, *starts, *last}).items():
        stood_on = starts[pk].stood_on if pk in starts else None
        known = not (day and stood_on and day < stood_on)
        is_rated = pk in last or (pk in starts and known)
        if not is_rated and (pk not in joined or (end and joined[pk] >= end)):
            continue
        own, last_played = now[pk], _day_of(last[pk]) if pk in last else None
        rows.append(
            Row(
                player=player,
                is_member=pk in joined,
                is_rated=is_rated and known,
                value=own.value if known else None,
                experience=own.experience,
                is_provisional=club.newcomer_boost and own.experience < formula.SETTLED,
                change=own.value - earlier[pk].value,
                won=won[pk],
                lost=lost[pk],
                last_played=last_played,
                is_active=last_played is None or today - last_played <= INACTIVE_AFTER,
            )
        )
    rows.sort(key=lambda r: (not r.is_rated, -(r.value or 0), r.player.search_key, r.player.pk))
    return rows


def ranked(rows: list[Row], *, inactive: bool = False, former: bool = False) -> list[Row]:
    """Those who are to be shown, each with their place among them. Equal ratings share one."""
    shown = [row for row in rows if (row.is_active or inactive if row.is_member else former)]
    places: dict[float | None, int] = {}
    for place, row in enumerate(shown, 1):
        row.rank = places.setdefault(row.value, place) if row.is_rated else None
    return shown


def leaders(club: Club, count: int) -> list[Rating]:
    """The top of the list as it is usually shown, at a cost that does not grow with its history."""
    changes = RatingChange.objects.filter(club=club, player=OuterRef("player"))
    recent = changes.filter(
        played_at__gte=_end_of(timezone.localdate() - INACTIVE_AFTER - timedelta(1))
    )
    ratings = club.ratings.filter(Exists(recent) | ~Exists(changes), player__memberships__club=club)
    return list(ratings.select_related("player").order_by("-value", "player__search_key")[:count])


def as_table(rows: list[Row]) -> list[list[object]]:
    table: list[list[object]] = [
        ["Rank", "Name", "Rating", "Change", "Won", "Lost", "Experience", "Last played"]
    ]
    for row in rows:
        rating, change = row.value and round(row.value, 2), round(row.change, 2)
        record = row.won, row.lost, row.experience, row.last_played
        table.append([row.rank, row.player.name, rating, change, *record])
    return table


def _end_of(day: date) -> datetime:
    """In the reader's zone, though a result that has only its day always falls on that day."""
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_current_timezone())
    return max(midnight, noon_of(day) + timedelta(microseconds=1))


def _day_of(played_at: datetime) -> date:
    return (
        played_at.date()
        if played_at == noon_of(played_at.date())
        else timezone.localdate(played_at)
    )


def _standings(club: Club, starts: dict[int, Start], end: datetime | None) -> Standings:
    standings, ratings = Standings(club, starts), club.ratings.all()
    for rating in with_last_change(ratings, club.pk, end) if end else ratings:
        if found := standing_in(rating) if end else Standing(rating.value, rating.experience):
            standings[rating.player_id] = found
    return standings


def _tallies(
    club: Club, end: datetime | None
) -> tuple[Counter[int], Counter[int], dict[int, datetime]]:
    """By player id: matches won, matches lost, and when they last played."""
    results = counted_results(club.pk).order_by()
    results = results.filter(played_at__lt=end) if end else results
    won, lost, last = Counter[int](), Counter[int](), dict[int, datetime]()
    for side, counts in (("winner", won), ("loser", lost)):
        for pk, count, at in results.values_list(side).annotate(Count("pk"), Max("played_at")):
            counts[pk], last[pk] = count, max(at, last.get(pk, at))
    return won, lost, last
