"""A match's page, which shows ratings as well as the board."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts import services as accounts
from accounts.models import Player
from games import presenting, services
from games.services.telling import note_visit
from ratings.models import RatingChange
from ratings.queries import changes_in, ratings_of

from .reported import reported


@dataclass(frozen=True)
class SeatRow:
    player: Player
    rating: float
    change: float | None

    @classmethod
    def of(cls, player: Player, rating: float, change: RatingChange | None) -> "SeatRow":
        """With the rating as this match left it, if it was rated."""
        return cls(player, change.after, change.change) if change else cls(player, rating, None)


@ensure_csrf_cookie
def match(request: HttpRequest, id: str) -> HttpResponse:
    me = accounts.player_or_visitor(request)
    match = services.find_match(id, me)
    if match.source == match.Source.IMPORTED:
        return redirect("analysis:replay", match.id)
    if match.source == match.Source.OVER_THE_BOARD:
        return reported(request, match)
    seat = match.seat_of(me)
    chat_left = me is not None and seat is not None and note_visit(match, me)
    ratings, changes = ratings_of(match.players), changes_in([match])
    context = {
        "match": match,
        "state": presenting.state_for(match, seat),
        "seat": seat,
        "chat_left": chat_left,
        "challenged": seat is not None and match.challenger_id == match.players[1 - seat].pk,
        "visiting": seat is not None and match.players[seat].is_visitor,
        "preferences": accounts.preferences_of(me),
        "seats": [
            SeatRow.of(player, ratings[player.pk].value, changes.get((match.id, player.pk)))
            for player in match.players
        ],
    }
    return render(request, "games/match.html", context)
