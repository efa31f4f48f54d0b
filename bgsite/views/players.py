"""Profiles and the leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import presence
from accounts.services import find_player, player_of, require_player
from bgsite.views.history import history_rows
from clubs.models import Club
from common.paging import page_of
from games import queries
from ratings import queries as ratings
from ratings.chart import line_chart


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, me = require_player(name), player_of(request)
    counted = {"current_for__isnull": False, "match__private": False}
    context = {
        "player": player,
        "rating": ratings.rating_of(player),
        "chart": None if player.is_bot else line_chart(ratings.rating_line(player)),
        "wins": player.wins.filter(**counted).count(),
        "losses": player.losses.filter(**counted).count(),
        "rows": history_rows(list(queries.history(player, me)[:10])),
        "clubs": Club.objects.filter(memberships__player=player)[:10],
        "is_online": presence.open_connections().filter(player=player).exists(),
        "is_blocked": me and me.blocks.filter(blocked=player).exists(),
    }
    return render(request, "players/profile.html", context)


def leaderboard(request: HttpRequest) -> HttpResponse:
    sought = request.GET.get("q", "").strip()
    if sought and (player := find_player(sought)):
        return redirect(player)
    page = page_of(ratings.leaderboard(), request.GET.get("page"), 50)
    return render(request, "players/leaderboard.html", {"page": page, "sought": sought})
