"""A player's finished matches."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from accounts.services import player_of, require_player
from common.paging import page_of
from games import queries
from games.models import Match, Seat
from ratings.models import RatingChange
from ratings.queries import changes_in


@dataclass(frozen=True)
class HistoryRow:
    seat: Seat
    change: RatingChange | None

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def opponent(self) -> Player:
        return self.match.players[1 - self.seat.index]

    @property
    def won(self) -> bool | None:
        """None if nobody did."""
        winner_id = self.match.result.winner_id if self.match.result else None
        return None if winner_id is None else winner_id == self.seat.player_id

    @property
    def score(self) -> tuple[int, int] | None:
        score = self.match.score
        return (score[self.seat.index], score[1 - self.seat.index]) if score else None


def history_rows(seats: list[Seat]) -> list[HistoryRow]:
    changes = changes_in(seat.match for seat in seats)
    return [HistoryRow(seat, changes.get((seat.match_id, seat.player_id))) for seat in seats]


def history(request: HttpRequest, name: str) -> HttpResponse:
    player = require_player(name)
    page = page_of(queries.history(player, player_of(request)), request.GET.get("page"), 50)
    context = {"player": player, "page": page, "rows": history_rows(page.items)}
    return render(request, "players/history.html", context)
