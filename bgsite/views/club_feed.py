"""What has happened lately in a player's clubs, and which of it is new to them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.services import note_caught_up
from clubs.models import Club, NewsPost
from common.prepared import prepared
from games.engine import Ending
from games.models import Result
from tournaments.models import Member, Tournament

LATELY = timedelta(days=60)
MOST = 10
# So that a club night's results leave room for its champion and the news.
MOST_OF_A_KIND = 5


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


@prepared
def clubs_of(player: Player) -> QuerySet[Club]:
    clubs = Club.objects.filter(memberships__player=player)
    return clubs.only("name", "slug", "colour", "logo")[:20]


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
    for club, at, pk, title in _posts(list(clubs), since):
        url = reverse("clubs:post", args=[clubs[club].slug, pk])
        yield Happening("news", clubs[club], at, url, title)


@prepared
def _posts(clubs: list[int], since: datetime) -> QuerySet[Any]:
    posts = NewsPost.objects.filter(club__in=clubs, created_at__gt=since)
    return posts.values_list("club", "created_at", "pk", "title")[:MOST_OF_A_KIND]


def _matches(clubs: dict[int, Club], since: datetime) -> Iterator[Happening]:
    for club, at, match, winner, picture, loser in _results(list(clubs), since):
        url = reverse("club_records:result", args=[match])
        winners = [Player(name=winner, picture_id=picture)]
        yield Happening("result", clubs[club], at, url, loser, winners)


@prepared
def _results(clubs: list[int], since: datetime) -> QuerySet[Any]:
    won = Result.objects.filter(current_for__isnull=False, winner__isnull=False)
    played = won.filter(club__in=clubs, played_at__gt=since).exclude(ending=Ending.FORFEIT)
    return played.order_by("-played_at", "-id").values_list(
        "club", "created_at", "match", "winner__name", "winner__picture", "loser__name"
    )[:MOST_OF_A_KIND]


def _tournaments(clubs: dict[int, Club], since: datetime) -> Iterator[Happening]:
    rows = _events(list(clubs), since)
    rows = sorted(rows, key=lambda row: row[2] or row[1], reverse=True)[:MOST_OF_A_KIND]
    over = [pk for *__, finished_at, pk, name in rows if finished_at]
    champions = _champions(over)
    for club, created_at, finished_at, pk, name in rows:
        winners = [member.player for member in champions if member.tournament_id == pk]
        kind, url = "finished" if finished_at else "open", Tournament(pk=pk).get_absolute_url()
        yield Happening(kind, clubs[club], finished_at or created_at, url, name, winners[:3])


@prepared
def _events(clubs: list[int], since: datetime) -> QuerySet[Any]:
    announced = Q(status=Tournament.Status.OPEN, created_at__gt=since)
    finished = Q(status=Tournament.Status.FINISHED, finished_at__gt=since)
    events = Tournament.objects.filter(announced | finished, club__in=clubs).order_by("-created_at")
    return events.values_list("club", "created_at", "finished_at", "pk", "name")[:50]


@prepared
def _champions(events: list[str]) -> QuerySet[Member]:
    holders = Member.objects.filter(tournament__in=events, until=None)
    return holders.filter(entry__place=1, entry__took_part=True, entry__team=None)
