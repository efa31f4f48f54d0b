"""One finished match from one player's side, as plain values."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from analysis.performance import rate
from common.prepared import prepared
from games.engine import STANDARD
from games.models import Match, Seat
from games.models.matches import day_played
from ratings.models import RatingChange
from ratings.queries import ON_THE_SITES_LIST

# Making models of these, with their players and results, took most of a history page's time.
_OF_A_SEAT = (
    *("match_id", "index", "player_id", "played_at", "match__source", "match__length"),
    *("match__rules", "match__event_name", "match__event_url", "match__tutored", "match__private"),
    *("match__started_at", "match__club", "match__time_zone", "match__date_known"),
    *("match__result__winner", "match__result__void", "match__result__ending"),
    *("match__result__score", "match__result__rated"),
)


class Side(NamedTuple):
    name: str
    key: str | None
    automated: bool
    picture_id: str | None
    pr: float | None
    luck: float | None


class HistoryRow(NamedTuple):
    match_id: str
    source: str
    length: int
    variant: str
    event_name: str
    event_url: str
    tutored: bool
    set_up: bool
    private: bool
    has_replay: bool
    played_on: date | None
    own: Side
    opponent: Side
    won: bool | None
    """None if nobody did."""
    void: bool
    ending: str
    score: tuple[int, int] | None
    rated_by_a_club: bool
    rating: float | None
    """On the site's list, after the match."""
    change: float | None

    @property
    def page(self) -> str:
        """The name of its URL."""
        return "analysis:replay" if self.source == Match.Source.IMPORTED else "match"

    @property
    def is_analysed(self) -> bool:
        """A match with the tutor has its report, but no figures in a history."""
        return self.own.luck is not None and not (self.tutored or self.set_up)


def flat(seats: QuerySet[Seat]) -> QuerySet[Any]:
    """What `history_rows` takes, once it has been cut to a page."""
    return seats.values_list(*_OF_A_SEAT, named=True)


def history_rows(flat_seats: Iterable[Any]) -> list[HistoryRow]:
    seats = list(flat_seats)
    ids = [seat.match_id for seat in seats]
    sides = {
        (match_id, index): Side(name, key, automated, picture, rate(loss, decisions), luck)
        for match_id, index, name, key, automated, picture, loss, decisions, luck in _sides(ids)
    }
    changes = {row[:2]: row[2:] for row in _changes(ids)}
    return [
        _row(seat, sides, changes.get((seat.match_id, seat.player_id)))
        for seat in seats
        # An imported match can be deleted between two queries.
        if (seat.match_id, 0) in sides
    ]


@prepared
def _sides(match_ids: list[str]) -> QuerySet[Any]:
    return (
        Seat.objects.filter(match__in=match_ids)
        .order_by()
        .annotate(
            loss=F("performance__checker_loss") + F("performance__cube_loss"),
            decisions=F("performance__checker_decisions") + F("performance__cube_decisions"),
        )
        .values_list(
            *("match", "index", "player__name", "player__key", "player__automated"),
            *("player__picture", "loss", "decisions", "performance__luck"),
        )
    )


@prepared
def _changes(match_ids: list[str]) -> QuerySet[Any]:
    changes = RatingChange.objects.filter(ON_THE_SITES_LIST, match__in=match_ids)
    return changes.values_list("match", "player", "before", "change")


def _row(
    seat: Any, sides: dict[tuple[str, int], Side], change: tuple[float, float] | None
) -> HistoryRow:
    own, other = seat.index, 1 - seat.index
    winner, score = seat.match__result__winner, seat.match__result__score
    return HistoryRow(
        match_id=seat.match_id,
        source=seat.match__source,
        length=seat.match__length,
        variant=seat.match__rules.get("variant", STANDARD.key),
        event_name=seat.match__event_name,
        event_url=seat.match__event_url,
        tutored=seat.match__tutored,
        set_up="set_up" in seat.match__rules,
        private=seat.match__private,
        has_replay=bool(seat.match__started_at) or seat.match__source == Match.Source.IMPORTED,
        played_on=day_played(seat.played_at, seat.match__time_zone, seat.match__date_known),
        own=sides[seat.match_id, own],
        opponent=sides[seat.match_id, other],
        won=None if winner is None else winner == seat.player_id,
        void=seat.match__result__void,
        ending=seat.match__result__ending,
        score=(score[own], score[other]) if score else None,
        rated_by_a_club=bool(seat.match__result__rated and seat.match__club),
        rating=sum(change) if change else None,
        change=change[1] if change else None,
    )
