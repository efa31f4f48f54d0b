"""The lobby: one-tap pairing, open challenges, events to enter and matches to watch."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import presence
from accounts.models import Player
from accounts.services import player_of
from common.errors import Invalid
from common.sorting import in_order
from games import queries
from games.views import to_the_board
from players import quick_pairing
from ratings.queries import leaderboard, ratings_of
from tournaments.models import Tournament
from tournaments.queries import coming


def lobby(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    offers = queries.lobby_challenges(me)
    online = in_order(presence.online().order_by("key")[:100])
    if me and me not in online:
        online.insert(0, me)
    ratings = ratings_of([*online, *(offer.challenger for offer in offers)])
    events = Tournament.objects.visible_to(me)
    context = {
        "pools": quick_pairing.waiting_for_each(offers, me),
        "offers": [(offer, ratings[offer.challenger_id]) for offer in offers],
        "online": [(player, ratings[player.pk]) for player in online],
        "leaders": leaderboard()[:5],
        "to_enter": coming(events.filter(_open_to(me)))[:5],
        "running": coming(events.filter(status=Tournament.Status.RUNNING))[:5],
        **queries.boards_among(queries.matches_to_watch(30), me, 1)._asdict(),
    }
    return render(request, "front/lobby.html", context)


def _open_to(player: Player | None) -> Q:
    """Events that take entries, and that the player is welcome in and has not entered."""
    is_open, welcome = Q(status=Tournament.Status.OPEN), Q(access=Tournament.Access.ANYONE)
    if player is None:
        return is_open & welcome
    welcome |= Q(access=Tournament.Access.MEMBERS, club__in=player.memberships.values("club"))
    entered = player.entry_memberships.filter(until=None).exclude(entry__status="invited")
    return is_open & welcome & ~Q(pk__in=entered.values("tournament"))


@require_POST
def pair(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    if me is None:
        return redirect_to_login(reverse("lobby"))
    offered = {f"{terms.length} {terms.clock}": terms for terms in quick_pairing.IN_THE_LOBBY}
    terms = offered.get(request.POST.get("terms", ""))
    if terms is None:
        raise Invalid(_("Choose one of the buttons on the page."))
    offer = quick_pairing.pair(me, terms)
    return to_the_board(offer.match) if offer.match else redirect(offer)
