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
from players.rows import HistoryRow, history_rows

ZIP_MATCHES = 500
BATCH = 200

COLUMNS = (
    *("match", "date", "opponent", "event", "source", "length", "result", "ending"),
    *("score", "opponent_score", "rating", "rating_change", "pr", "opponent_pr", "luck"),
)


def with_moves(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(has_moves("match__"))


def csv_bytes(seats: QuerySet[Seat]) -> Iterator[bytes]:
    batches = (map(_cells, history_rows(batch)) for batch in _batches(seats))
    return stream_csv(chain([[COLUMNS]], batches))


def zip_bytes(seats: QuerySet[Seat]) -> Iterator[bytes]:
    archive = ZipStream(compress_type=ZIP_DEFLATED)
    for seat in chain.from_iterable(_batches(seats)):
        name, text = match_file(seat.match, "mat")
        archive.add(text, name)
        yield b"".join(archive.all_files())
    yield b"".join(archive.footer())


def _batches(seats: QuerySet[Seat]) -> Iterator[list[Seat]]:
    """By short queries: a cursor would stay open for as long as the download takes."""
    ids = list(seats.values_list("pk", flat=True))
    loaded = Seat.objects.select_related("match__result").prefetch_related("match__seats__player")
    for start in range(0, len(ids), BATCH):
        found = loaded.in_bulk(ids[start : start + BATCH])
        yield [found[pk] for pk in ids[start : start + BATCH] if pk in found]


def _cells(row: HistoryRow) -> list[object]:
    match, change = row.match, row.change
    prs = [tally.pr for tally in row.tallies] or [None, None]
    figures = [*([change.after, change.change] if change else [None, None]), *prs]
    return [
        match.id,
        match.result and match.result.played_on,
        row.opponent.name,
        match.event_name,
        match.source,
        match.length,
        {True: "won", False: "lost", None: ""}[row.won],
        match.result and match.result.ending,
        *(row.score or ("", "")),
        *("" if figure is None else _rounded(figure, 2) for figure in figures),
        _rounded(row.tallies[0].luck, 3) if row.tallies else "",
    ]


def _rounded(figure: float, places: int) -> Decimal:
    """Still a number, because text that starts with a minus sign would be quoted."""
    return Decimal(f"{figure:.{places}f}")
