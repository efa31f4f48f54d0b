"""The home page: what a player has to do, and what has happened in their clubs."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.services import player_of
from bgsite.context import in_hand_of
from bgsite.views import club_feed
from club_records.models import Report
from common.prepared import prepared
from games import queries
from players.people import followed_by
from ratings.queries import leaderboard, rating_of
from tournaments.models import Pairing, Tournament
from tournaments.queries import concerning


class Fixture(NamedTuple):
    """A match that a player owes in an event."""

    pk: int
    event: Tournament
    opponent: Player
    to_confirm: bool
    scheduled_at: datetime | None
    deadline: datetime | None

    def is_among(self, in_hand: list[queries.MyMatch]) -> bool:
        """Whether its board is open already."""
        own = self.opponent, self.event.get_absolute_url()
        return any((mine.opponent, mine.match.event_url) == own for mine in in_hand)


def home(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    if me is None:
        shown = {"leaders": leaderboard()[:5], "live": queries.matches_to_watch(5)}
        return render(request, "front/welcome.html", shown)
    clubs, events = club_feed.clubs_of(me), _events(me)
    in_hand, rating = in_hand_of(request, me), rating_of(me)
    context: dict[str, Any] = {
        "rating": rating,
        "has_played": lambda: rating.experience or queries.history(me, me).exists(),
        "clubs": clubs,
        "events": events,
        "fixtures": [each for each in _fixtures(me, events) if not each.is_among(in_hand)],
        "to_confirm": [
            (pk, Player(name=name, picture_id=picture))
            for pk, name, picture in (_reported_to(me) if clubs else ())
        ],
    }
    # A live update replaces only what the player has to do, and is no look at the rest.
    if "X-Live-Update" not in request.headers:
        context |= {"feed": club_feed.catch_up(me, clubs), "followed": _followed(me)}
    return render(request, "front/home.html", context)


def _fixtures(me: Player, events: list[Tournament]) -> list[Fixture]:
    running = {event.pk: event for event in events if event.is_running and not event.paused}
    if not running:
        return []
    found = []
    rows = _ready(me, list(running))
    for pk, event, one, other, reported_by, scheduled_at, deadline, *faces in rows:
        side = int(one == me.pk)
        name, picture = faces[2 * side :][:2]
        opponent = Player(pk=(one, other)[side], name=name, picture_id=picture)
        found.append(
            Fixture(pk, running[event], opponent, reported_by == side, scheduled_at, deadline)
        )
    return found


@prepared
def _events(me: Player) -> QuerySet[Tournament]:
    return concerning(me)[:10]


@prepared
def _ready(me: Player, events: list[str]) -> QuerySet[Any]:
    held = Pairing.objects.filter(first__members__until=None, second__members__until=None)
    return (
        held.annotate(one=F("first__members__player"), other=F("second__members__player"))
        .filter(Q(one=me) | Q(other=me), state="ready", tournament__in=events)
        .order_by(F("scheduled_at").asc(nulls_last=True), F("deadline").asc(nulls_last=True), "pk")
        .values_list(
            *("pk", "tournament", "one", "other", "reported_by", "scheduled_at", "deadline"),
            *("first__members__player__name", "first__members__player__picture"),
            *("second__members__player__name", "second__members__player__picture"),
        )[:8]
    )


@prepared
def _reported_to(me: Player) -> QuerySet[Any]:
    reports = Report.objects.filter(opponent=me)
    return reports.values_list("pk", "reporter__name", "reporter__picture")[:5]


@prepared
def _followed(me: Player) -> QuerySet[Player]:
    return followed_by(me)[:8]


@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """The parts of every page that say what is waiting for its reader."""
    return render(request, "front/waiting.html")
