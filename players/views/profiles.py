"""Profiles, the leaderboards, and how a rating change came about."""

from math import sqrt
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.services import player_of, profile_of, require_player, search_player
from analysis.performance import Tally
from analysis.queries import SETTLED_DECISIONS, pr_leaderboard
from clubs.models import Club
from clubs.services import require_club
from common.paging import page_of
from common.prepared import prepared
from games import queries
from games.services import find_match
from messaging.services import obstacle_to_writing
from players import people, statistics
from players.rows import flat, history_rows
from ratings import formula
from ratings import queries as ratings
from ratings.chart import line_chart
from ratings.models import RatingChange


class Records(NamedTuple):
    """Plain values, so that their tables are rendered only when they change."""

    by_length: tuple[statistics.LengthRecord, ...]
    rivals: tuple[statistics.Rival, ...]
    games: statistics.Games
    tally: Tally


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, me = require_player(name), player_of(request)
    other = me if me != player and player.user_id else None
    may_write = other and not obstacle_to_writing(other, player)
    seats = queries.history(player, me)
    tally, pr_line = statistics.performance(seats)
    by_length = statistics.record_by_length(seats)
    context = {
        "player": player,
        "rating": ratings.rating_of(player),
        "chart": None if player.is_bot else line_chart(ratings.rating_line(player)),
        "pr": pr_line[-1][1] if pr_line else tally.pr,
        "pr_chart": line_chart(pr_line),
        "recent_matches": statistics.RECENT_MATCHES,
        "record": {
            "won": sum(row.won for row in by_length),
            "lost": sum(row.lost for row in by_length),
        },
        "records": Records(
            by_length, statistics.rivals(player, seats, 5), statistics.games_by_level(seats), tally
        ),
        "rows": history_rows(flat(seats)[:10]),
        "clubs": _clubs_of(player, me),
        "profile": profile_of(player),
        "real_name": people.real_name_of(player, me),
        "is_online": me == player or people.is_online(player),
        "may_write": may_write,
        "is_blocked": other and not may_write and other.blocks.filter(blocked=player).exists(),
        "is_followed": other and people.follows(other, player),
    }
    return render(request, "players/profile.html", context)


@prepared
def _clubs_of(player: Player, viewer: Player | None) -> QuerySet[Club]:
    clubs = Club.objects.visible_to(viewer).filter(memberships__player=player)
    return clubs.only("name", "slug", "colour")[:10]


def leaderboard(request: HttpRequest) -> HttpResponse:
    sought = request.GET.get("q", "").strip()
    if sought and (player := search_player(sought)):
        return redirect(player)
    slug = request.GET.get("club", "").replace("\0", "")
    club = require_club(slug, player_of(request)) if slug else None
    by_pr = request.GET.get("by") == "pr"
    rows = pr_leaderboard(club) if by_pr else ratings.leaderboard(club)
    page = page_of(rows, request.GET.get("page"), 50)
    if by_pr:
        players = Player.objects.in_bulk([row["player_id"] for row in page.items])
        for row in page.items:
            row["player"] = players[row["player_id"]]
    context = {
        "page": page,
        "sought": sought,
        "club": club,
        "by_pr": by_pr,
        "settled": SETTLED_DECISIONS,
    }
    return render(
        request, "clubs/pr.html" if club and by_pr else "players/leaderboard.html", context
    )


def rating_changes(request: HttpRequest, id: str) -> HttpResponse:
    me = player_of(request)
    match = find_match(id, me)
    changes = match.rating_changes.select_related("player", "club").order_by("-won")
    shown = [
        *changes.filter(ratings.ON_THE_SITES_LIST),
        *changes.filter(club__in=Club.objects.visible_to(me)),
    ]
    context = {"match": match, "workings": [_working(change) for change in shown]}
    return render(request, "players/rating_changes.html", context)


def _working(change: RatingChange) -> dict[str, Any]:
    own, other = change.before, change.opponent_before
    winner, loser = (own, other) if change.won else (other, own)
    boosts = change.club is None or change.club.newcomer_boost
    return {
        "change": change,
        "boost": formula.boost(change.experience_before) if boosts else 1,
        "root": sqrt(change.length),
        "upset": formula.chance(loser, winner, change.length),
    }
