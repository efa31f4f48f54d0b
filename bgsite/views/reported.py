"""The page of a match that was played over the board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Match


def reported(request: HttpRequest, match: Match) -> HttpResponse:
    scores = match.score if match.result else None
    context = {
        "match": match,
        "result": match.result,
        "seats": list(zip(match.players, scores or (None, None), strict=True)),
        "moved_ratings": match.rating_changes.exists(),
    }
    return render(request, "players/reported.html", context)
