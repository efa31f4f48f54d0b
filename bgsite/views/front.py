"""The home page and the lobby."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts import presence
from accounts.services import player_of
from clubs.models import Club
from games import queries
from players.rows import flat, history_rows
from ratings.queries import leaderboard, rating_of, ratings_of


def home(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    context: dict[str, object] = {
        "leaders": leaderboard()[:5],
        "live": queries.matches_to_watch(5),
    }
    if me is None:
        return render(request, "front/welcome.html", context)
    context |= {
        "rating": rating_of(me),
        "recent": history_rows(flat(queries.history(me, me))[:5]),
        "clubs": Club.objects.filter(memberships__player=me).only("name", "slug")[:10],
    }
    return render(request, "front/home.html", context)


def lobby(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    offers = queries.lobby_challenges(me)
    online = list(presence.online().order_by("key")[:100])
    if me and me not in online:
        online.insert(0, me)
    ratings = ratings_of([*online, *(offer.challenger for offer in offers)])
    context = {
        "offers": [(offer, ratings[offer.challenger_id]) for offer in offers],
        "online": [(player, ratings[player.pk]) for player in online],
        "live": queries.matches_to_watch(30),
    }
    return render(request, "front/lobby.html", context)


@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """The parts of every page that say what is waiting for its reader."""
    return render(request, "front/waiting.html")
