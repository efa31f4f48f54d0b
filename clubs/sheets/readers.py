"""A club's member list and its past results."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from . import cells
from .cells import DateOrder
from .grid import Row, SheetError, read_rows, tidy

LONGEST_NAME = 60
T = TypeVar("T")


def _spellings(**columns: str) -> dict[str, list[str]]:
    return {name: words.split() for name, words in columns.items()}


_ROSTER = _spellings(
    name="fullname playername membername name player member entrant participant names players "
    "members displayname spieler nom joueur nombre naam username nickname",
    first="firstname givenname forename first vorname prénom",
    last="lastname surname familyname last nachname",
    email="email emailaddress mail emailaddr emailid mailaddress contactemail playeremail "
    "memberemail emailadresse courriel correo",
    rating="rating clubrating currentrating elo elorating fibs fibsrating playerrating rtg "
    "startingrating startrating ratings wertung",
)
_RESULTS = _spellings(
    date="date matchdate dateplayed played playedon playedat datetime day timestamp datum fecha",
    winner="winner winnername winningplayer wonby won victor sieger gewinner gagnant ganador",
    loser="loser losername losingplayer lostby lost defeated looser verlierer perdant perdedor",
    length="length matchlength len ml matchto playedto matchpoints points pts länge longueur",
    event="event eventname tournament tournamentname competition occasion turnier tournoi",
)
_SUMMARIES = {"total", "totals", "sum", "average", "mean", "count", "grand total"}


@dataclass(frozen=True)
class Person:
    row: int
    name: str
    email: str | None = None
    rating: float | None = None


@dataclass(frozen=True)
class PastResult:
    row: int
    day: date
    winner: str
    loser: str
    length: int
    event: str


@dataclass(frozen=True)
class Sheet(Generic[T]):
    rows: list[T]
    problems: list[str]
    """One for each bad row, which it names by number."""


class AmbiguousDates(SheetError):
    """The dates make sense in more than one order, and the caller must say which."""

    def __init__(self, row: int, text: str, readings: dict[DateOrder, date]) -> None:
        meanings = " or ".join(f"{day.day} {day:%B %Y}" for day in readings.values())
        super().__init__(f"Row {row}: “{text}” could be {meanings}. Say which.")
        self.text, self.readings = text, readings


def read_roster(source: bytes | str) -> Sheet[Person]:
    """A file's bytes, or pasted text. Pasted cells need no header."""
    rows = read_rows(source, _ROSTER, [{"name"}, {"first", "last"}])
    if rows is None and isinstance(source, str):
        rows = _without_header(source)
    if not rows:
        raise SheetError(
            "No names were found. The list needs a header row with a column called Name "
            "(Email and Rating are optional), and a row for each player."
        )
    return _each(rows, _person)


def read_results(source: bytes | str, order: DateOrder | None = None) -> Sheet[PastResult]:
    rows = read_rows(source, _RESULTS, [{"date", "winner", "loser", "length"}])
    if not rows:
        raise SheetError(
            "No results were found. The list needs a header row with columns called Date, Winner, "
            "Loser and Length (Event is optional), and a row for each match."
        )
    chosen = order or _date_order(rows)
    return _each(rows, lambda row: _result(row, chosen))


def _each(rows: Iterable[Row], read: Callable[[Row], T]) -> Sheet[T]:
    sheet: Sheet[T] = Sheet([], [])
    for row in rows:
        filled = [cell.casefold().rstrip(":") for cell in row.cells.values() if cell]
        if not filled or filled[0] in _SUMMARIES or filled[0].startswith("# "):
            continue
        try:
            if row.overflow:
                raise ValueError(
                    "it has more cells than the header (is a comma missing its quotes?)"
                )
            sheet.rows.append(read(row))
        except ValueError as error:
            sheet.problems.append(f"Row {row.number}: {error}.")
    return sheet


def _name(text: str, what: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError(f"the {what} is missing")
    if not text.isprintable():
        raise ValueError(f"the {what} has an invisible character in it")
    if len(text) > LONGEST_NAME:
        raise ValueError(f"the {what} is longer than {LONGEST_NAME} characters")
    return text


def _person(row: Row) -> Person:
    # Beside a column of first names or of surnames, "Name" may hold the other half, or both.
    name = row["name"]
    if row["first"] not in name:
        name = f"{row['first']} {row['last'] or name}"
    elif row["last"] not in name:
        name = f"{name} {row['last']}"
    return Person(
        row.number,
        _name(name.strip(), "name"),
        cells.email(row["email"]),
        cells.rating(row["rating"]),
    )


def _without_header(text: str) -> list[Row]:
    """Lines of a name, perhaps with an address and a rating, split at tabs."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        found: dict[str, str] = {}
        filled = [cell for cell in map(tidy, line.split("\t")) if cell]
        for cell in filled:
            found["email" if "@" in cell[1:] else "rating" if cell[0].isdigit() else "name"] = cell
        if len(found) < len(filled):
            raise SheetError(f"Row {number}: its columns are unclear. Paste the header row too.")
        if found:
            rows.append(Row(number, found))
    return rows


def _date_order(rows: list[Row]) -> DateOrder:
    """The order that fits most rows, if no other that fits as many means something else."""
    readings = {}
    for row in rows:
        with suppress(ValueError):
            readings[row.number, row["date"]] = cells.date_readings(row["date"])
    fits = {order: sum(order in found for found in readings.values()) for order in DateOrder}
    best = [order for order in DateOrder if fits[order] == max(fits.values())]
    for (number, text), found in readings.items():
        open_ = {order: found[order] for order in best if order in found}
        if len(set(open_.values())) > 1:
            raise AmbiguousDates(number, text, open_)
    return best[0]


def _result(row: Row, order: DateOrder) -> PastResult:
    readings = cells.date_readings(row["date"])
    if order not in readings:
        raise ValueError(f"“{row['date']}” has day and month in another order than the other dates")
    if readings[order].year < 1900:
        raise ValueError(f"“{row['date']}” is before 1900")
    winner, loser = _name(row["winner"], "winner"), _name(row["loser"], "loser")
    if winner.casefold() == loser.casefold():
        raise ValueError(f"{winner} is both winner and loser")
    length = cells.match_length(row["length"])
    return PastResult(row.number, readings[order], winner, loser, length, row["event"])
