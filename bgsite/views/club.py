"""A club's page, which gathers from every app."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.services import player_of
from clubs import services
from clubs.models import Club
from common.paging import page_of
from games.models import Result
from ratings.queries import leaderboard
from tournaments import queries


def club(request: HttpRequest, slug: str) -> HttpResponse:
    me, invitation = player_of(request), request.GET.get("invitation", "")
    club = services.find_joinable_club(slug, me, invitation)
    invited = services.is_invitation(club, invitation)
    membership = services.membership_of(club, me)
    context = {
        "club": club,
        "membership": membership,
        "application": club.applications.filter(player=me).first(),
        "way_in": None if membership else services.way_in(club, me, invitation),
        "invitation": invitation if invited else "",
        "old_link": invitation and not (invited or membership),
    }
    if club.private and not membership:
        return render(request, "clubs/private.html", context)
    calendar = reverse("tournaments:calendar", args=[slug])
    if me and club.private:
        calendar += "?" + urlencode({"key": services.feed_key(club, me)})
    results = Result.objects.filter(club=club, current_for__isnull=False).exclude(winner=None)
    results = results.exclude(ending="forfeit").select_related("winner", "loser", "match")
    more = {
        "coming": queries.coming(club.tournaments.all()),
        "page": page_of(queries.finished(club.tournaments.all()), request.GET.get("page"), 10),
        "results": results.order_by("-played_at", "-id")[:8],
        "ratings": leaderboard(club)[:12],
        "leagues": club.leagues.order_by("-id"),
        "races": club.races.order_by("-ends_on"),
        "claims": club.claims.select_related("guest", "player"),
        "requests": club.applications.filter(invited=False).count(),
        "size": club.memberships.count(),
        "calendar": calendar,
        "ownerless": membership and Club.objects.without_owner().filter(pk=club.pk).exists(),
    }
    return render(request, "clubs/club.html", context | more)


def club_ratings(request: HttpRequest, slug: str) -> HttpResponse:
    club = services.require_club(slug, player_of(request))
    page = page_of(leaderboard(club), request.GET.get("page"), 100)
    return render(request, "clubs/ratings.html", {"club": club, "page": page})
