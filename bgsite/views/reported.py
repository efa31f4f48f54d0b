"""The page of a match that was played over the board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services import player_of
from club_records.results.reading import stored_results
from clubs.models import Club
from games.models import Match


def reported(request: HttpRequest, match: Match) -> HttpResponse:
    me = player_of(request)
    club = Club.objects.visible_to(me).filter(matches=match).first()
    scores = match.score if match.result else None
    context = {
        "match": match,
        "result": match.result,
        "seats": list(zip(match.players, scores or (None, None), strict=True)),
        "moved_ratings": match.rating_changes.exists(),
        "on_record": club and stored_results(club, me).filter(match=match).exists(),
    }
    return render(request, "players/reported.html", context)
