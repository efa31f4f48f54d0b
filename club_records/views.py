from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services import player_of
from club_records import guests
from clubs import services as clubs
from games.models import Result
from ratings.queries import rating_of


def guest(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    member = guests.find_guest(pk, me)
    results = Result.objects.filter(current_for__seats__player=pk).exclude(winner=None)
    claims = member.club.claims.filter(guest=pk).select_related("player")
    context = {
        "guest": member.player,
        "club": member.club,
        "rating": rating_of(member.player, member.club),
        "results": results.select_related("winner", "loser", "match").order_by("-played_at", "-id")[
            :100
        ],
        "directs": clubs.directs(member.club, me),
        "claims": claims,
        "claimed": any(claim.player == me for claim in claims),
    }
    return render(request, "club_records/guest.html", context)
