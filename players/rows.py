"""One finished match from one player's side."""

from dataclasses import dataclass

from django.urls import reverse

from accounts.models import Player
from analysis.performance import Tally
from analysis.queries import tallies_by_match
from games.models import Match, Seat
from ratings.models import RatingChange
from ratings.queries import changes_in


@dataclass(frozen=True)
class HistoryRow:
    """`tallies` are the player's and then the opponent's, once the match has been analysed."""

    seat: Seat
    change: RatingChange | None
    tallies: list[Tally]

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def url(self) -> str:
        imported = self.match.source == Match.Source.IMPORTED
        return reverse("analysis:replay" if imported else "match", args=[self.match.id])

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
    for seat in seats:
        if seat.match.result:
            seat.match.result.match = seat.match
    tallies = tallies_by_match(seat.match_id for seat in seats)
    return [
        HistoryRow(
            seat,
            changes.get((seat.match_id, seat.player_id)),
            tallies.get(seat.match_id, [])[:: -1 if seat.index else 1],
        )
        for seat in seats
    ]
