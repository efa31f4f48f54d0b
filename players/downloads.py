"""A history as CSV, and as a zip of match files. Both are sent as they are made."""

import csv
import io
import zipfile
from collections.abc import Iterator

from django.db.models import QuerySet

from games.exports import match_file
from games.models import Match, Seat
from players.rows import HistoryRow, history_rows

ZIP_MATCHES = 500
BATCH = 200

COLUMNS = (
    *("match", "date", "opponent", "event", "source", "length", "result", "ending"),
    *("score", "opponent_score", "rating", "rating_change", "pr", "opponent_pr", "luck"),
)


def with_moves(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    imported = seats.filter(match__source=Match.Source.IMPORTED)
    return imported | seats.filter(match__started_at__isnull=False)


def csv_text(seats: QuerySet[Seat]) -> Iterator[str]:
    # The mark makes Excel read the names as UTF-8.
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"
    for batch in _batches(seats):
        text = io.StringIO()
        csv.writer(text).writerows(map(_cells, history_rows(batch)))
        yield text.getvalue()


def zip_bytes(seats: QuerySet[Seat]) -> Iterator[bytes]:
    sink = _Sink()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
        for batch in _batches(seats):
            for seat in batch:
                archive.writestr(*match_file(seat.match, "mat"))
                yield sink.drain()
    yield sink.drain()


class _Sink(io.RawIOBase):
    """Takes what a zip writes. It cannot seek, so the zip never goes back over what has gone."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._waiting += data
        return len(data)

    def drain(self) -> bytes:
        data, self._waiting = bytes(self._waiting), bytearray()
        return data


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
    figures = (change and change.after, change and change.change, *prs)
    return [
        match.id,
        match.result and match.result.played_on,
        _inert(row.opponent.name),
        _inert(match.event_name),
        match.source,
        match.length,
        {True: "won", False: "lost", None: ""}[row.won],
        match.result and match.result.ending,
        *(row.score or ("", "")),
        *("" if figure is None else f"{figure:.2f}" for figure in figures),
        f"{row.tallies[0].luck:.3f}" if row.tallies else "",
    ]


def _inert(text: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
