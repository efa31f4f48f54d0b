"""What has happened lately in a player's clubs, and which of it is new to them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.services import note_caught_up
from clubs.models import Club, NewsPost
from games.engine import Ending
from games.models import Result
from tournaments.models import Member, Tournament

LATELY = timedelta(days=60)
MOST = 10
# So that a club night's results leave room for its champion and the news.
MOST_OF_A_KIND = 5

# Building these costs more than running them.
_clubs = Club.objects.only("name", "slug", "colour", "logo")
_posts = NewsPost.objects.values_list("club", "created_at", "pk", "title")
_results = (
    Result.objects.filter(current_for__isnull=False, winner__isnull=False)
    .exclude(ending=Ending.FORFEIT)
    .order_by("-played_at", "-id")
    .values_list("club", "created_at", "match", "winner__name", "winner__picture", "loser__name")
)
_events = Tournament.objects.order_by("-created_at").values_list(
    "club", "created_at", "finished_at", "pk", "name"
)
_champions = Member.objects.filter(
    until=None, entry__place=1, entry__took_part=True, entry__team=None
)


@dataclass(frozen=True)
class Happening:
    kind: str
    """`news`, `result`, `open` or `finished`."""
    club: Club
    at: datetime
    url: str
    subject: str
    """A post's title, the loser's name or an event's."""
    winners: list[Player] = field(default_factory=list)
    is_new: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(winner.name for winner in self.winners)


def clubs_of(player: Player) -> list[Club]:
    return list(_clubs.filter(memberships__player=player.pk)[:20])


def catch_up(player: Player, clubs: list[Club]) -> list[Happening]:
    """The latest first. Those that it marks as new are not new the next time."""
    if not clubs or player.user is None:
        return []
    by_id, since = {club.pk: club for club in clubs}, timezone.now() - LATELY
    found = [each for kind in (_news, _matches, _tournaments) for each in kind(by_id, since)]
    found.sort(key=lambda each: each.at, reverse=True)
    seen = player.user.caught_up_to or player.user.date_joined
    if found and found[0].at > seen:
        note_caught_up(player.user, found[0].at)
    return [replace(each, is_new=each.at > seen) for each in found[:MOST]]


def _news(clubs: dict[int, Club], since: datetime) -> Iterator[Happening]:
    posts = _posts.filter(club__in=list(clubs), created_at__gt=since)
    for club, at, pk, title in posts[:MOST_OF_A_KIND]:
        url = reverse("clubs:post", args=[clubs[club].slug, pk])
        yield Happening("news", clubs[club], at, url, title)


def _matches(clubs: dict[int, Club], since: datetime) -> Iterator[Happening]:
    results = _results.filter(club__in=list(clubs), played_at__gt=since)
    for club, at, match, winner, picture, loser in results[:MOST_OF_A_KIND]:
        url = reverse("club_records:result", args=[match])
        winners = [Player(name=winner, picture_id=picture)]
        yield Happening("result", clubs[club], at, url, loser, winners)


def _tournaments(clubs: dict[int, Club], since: datetime) -> Iterator[Happening]:
    announced = Q(status=Tournament.Status.OPEN, created_at__gt=since)
    finished = Q(status=Tournament.Status.FINISHED, finished_at__gt=since)
    rows = list(_events.filter(announced | finished, club__in=list(clubs))[:50])
    rows = sorted(rows, key=lambda row: row[2] or row[1], reverse=True)[:MOST_OF_A_KIND]
    over = [pk for *__, finished_at, pk, name in rows if finished_at]
    champions = list(_champions.filter(tournament__in=over)) if over else []
    for club, created_at, finished_at, pk, name in rows:
        winners = [member.player for member in champions if member.tournament_id == pk]
        kind, url = "finished" if finished_at else "open", Tournament(pk=pk).get_absolute_url()
        yield Happening(kind, clubs[club], finished_at or created_at, url, name, winners[:3])
