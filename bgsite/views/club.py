"""A club's page, which gathers from every app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services import player_of
from clubs import services


def club(request: HttpRequest, slug: str) -> HttpResponse:
    club = services.require_club(slug)
    context = {
        "club": club,
        "membership": services.membership_of(club, player_of(request)),
        "members": club.memberships.select_related("player").order_by("player__name"),
    }
    return render(request, "clubs/club.html", context)
