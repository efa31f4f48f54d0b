"""A history as CSV, and as a zip of match files. Both are sent as they are made."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import chain

from django.db.models import QuerySet
from zipstream import ZIP_DEFLATED, ZipStream

from clubs.sheets import stream_csv
from games.exports import match_file
from games.models import Seat
from games.models.matches import has_moves
from players.rows import HistoryRow, flat, history_rows

ZIP_MATCHES = 500
BATCH = 200

COLUMNS = (
    *("match", "date", "opponent", "event", "source", "length", "result", "ending"),
    *("score", "opponent_score", "rating", "rating_change", "pr", "opponent_pr", "luck"),
)


def with_moves(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(has_moves("match__"))


def csv_bytes(seats: QuerySet[Seat]) -> Iterator[bytes]:
    batches = (map(_cells, history_rows(flat(batch))) for batch in _batches(seats))
    return stream_csv(chain([[COLUMNS]], batches))


def zip_bytes(seats: QuerySet[Seat]) -> Iterator[bytes]:
    archive = ZipStream(compress_type=ZIP_DEFLATED)
    loaded = seats.select_related("match__result").prefetch_related("match__seats__player")
    for seat in chain.from_iterable(_batches(loaded)):
        name, text = match_file(seat.match, "mat")
        archive.add(text, name)
        yield b"".join(archive.all_files())
    yield b"".join(archive.footer())


def _batches(seats: QuerySet[Seat]) -> Iterator[QuerySet[Seat]]:
    """By short queries: a cursor would stay open for as long as the download takes."""
    ids = list(seats.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        yield seats.filter(pk__in=ids[start : start + BATCH])


def _cells(row: HistoryRow) -> list[object]:
    prs = (row.own.pr, row.opponent.pr) if row.is_analysed else (None, None)
    return [
        row.match_id,
        row.played_on,
        row.opponent.name,
        row.event_name,
        row.source,
        row.length,
        {True: "won", False: "lost", None: ""}[row.won],
        row.ending,
        *(row.score or ("", "")),
        *("" if each is None else _rounded(each, 2) for each in (row.rating, row.change, *prs)),
        _rounded(row.own.luck or 0, 3) if row.is_analysed else "",
    ]


def _rounded(figure: float, places: int) -> Decimal:
    """Still a number, because text that starts with a minus sign would be quoted."""
    return Decimal(f"{figure:.{places}f}")
