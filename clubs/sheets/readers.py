"""A club's member list and its past results."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import reduce
from typing import Generic, TypeVar

from common.messages import message as _
from common.messages import message_of

from . import cells
from .cells import DateOrder
from .grid import Header, find_headers, plain_header, read_grids
from .headerless import rows_without_header, split_name
from .table import Row, SheetError

LONGEST_NAME = 60
T = TypeVar("T")


def _spellings(**columns: str) -> dict[str, list[str]]:
    return {name: [*map(plain_header, words.split())] for name, words in columns.items()}


_ROSTER = _spellings(
    name="fullname playername membername name player member entrant participant names players "
    "members displayname spieler nom joueur nombre naam nome navn namn isim adsoyad adısoyadı "
    "oyuncu фио игрок имя imięinazwisko gracz zawodnik ονοματεπώνυμο όνομα 氏名 名前 نام "
    "username nickname",
    first="firstname givenname forename first vorname prénom ad adı imię",
    last="lastname surname familyname last nachname soyad soyadı фамилия nazwisko επώνυμο",
    email="email emailaddress mail emailaddr emailid mailaddress contactemail playeremail "
    "memberemail emailadresse courriel correo eposta почта メール",
    rating="rating clubrating currentrating elo elorating fibs fibsrating playerrating rtg "
    "startingrating startrating ratings wertung reyting рейтинг レーティング",
)
_RESULTS = _spellings(
    date="date matchdate dateplayed played playedon playedat datetime day timestamp datum fecha "
    "tarih дата data ημερομηνία 日付",
    winner="winner winnername winningplayer wonby won victor sieger gewinner gagnant ganador "
    "kazanan победитель zwycięzca νικητής 勝者",
    loser="loser losername losingplayer lostby lost defeated looser verlierer perdant perdedor "
    "kaybeden проигравший przegrany ηττημένος 敗者",
    length="length matchlength len ml matchto playedto matchpoints points pts länge longueur "
    "uzunluk длина długość",
    event="event eventname tournament tournamentname competition occasion turnier tournoi",
)
_NEEDED = ("date", "winner", "loser", "length")
_CELLS = {
    "name": _("the name"),
    "date": _("the date"),
    "winner": _("the winner"),
    "loser": _("the loser"),
    "length": _("the length"),
}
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
    notes: list[str]


class AmbiguousDates(SheetError):
    """The dates make sense in more than one order, and the caller must say which."""

    def __init__(self, row: int, text: str, readings: dict[DateOrder, date]) -> None:
        meanings = _either(f"{day.day} {day:%B %Y}" for day in readings.values())
        super().__init__(
            _(
                "Row %(row)s: “%(text)s” could be %(meanings)s. Say which.",
                row=row,
                text=text,
                meanings=meanings,
            )
        )
        self.text, self.readings = text, readings


def read_roster(source: bytes | str) -> Sheet[Person]:
    """A file's bytes, or pasted text. A plain list of people needs no header."""
    grids = read_grids(source)
    near = find_headers(grids, _ROSTER)
    headers = [h for h in near if "name" in h.columns or {"first", "last"} <= set(h.columns)]
    if headers:
        rows, notes = [*map(split_name, headers[0].rows())], _unread_sheets(headers)
    elif nameless := next(filter(_is_only_headers, near), None):
        raise SheetError(
            _("Row %(row)s: the header has no column called Name.", row=nameless.position + 1)
        )
    else:
        rows, notes = rows_without_header(grids)
    if not rows:
        raise SheetError(
            _(
                "No names were found. The list needs a header row with a column called Name "
                "(Email and Rating are optional), and a row for each player."
            )
        )
    return _each(rows, _person, notes)


def read_results(source: bytes | str, order: DateOrder | None = None) -> Sheet[PastResult]:
    near = find_headers(read_grids(source), _RESULTS)
    headers = [header for header in near if set(_NEEDED) <= set(header.columns)]
    if not headers and near and len(near[0].columns) > 1:
        missing = _either(name.title() for name in _NEEDED if name not in near[0].columns)
        raise SheetError(
            _(
                "Row %(row)s: the header has no column called %(missing)s.",
                row=near[0].position + 1,
                missing=missing,
            )
        )
    rows = headers[0].rows() if headers else []
    if not rows:
        raise SheetError(
            _(
                "No results were found. The list needs a header row with columns called Date,"
                " Winner, Loser and Length (Event is optional), and a row for each match."
            )
        )
    chosen = order or _date_order(rows)
    return _each(rows, lambda row: _result(row, chosen), _unread_sheets(headers))


def _either(choices: Iterable[str]) -> str:
    return reduce(lambda one, other: _("%(one)s or %(other)s", one=one, other=other), choices)


def _is_only_headers(header: Header) -> bool:
    """Rather than somebody called Elo, with a rating or an address."""
    filled = [cell for cell in header.grid.rows[header.position] if cell]
    return len(filled) > 1 and not re.search(r"[\d@]", "".join(filled))


def _unread_sheets(headers: list[Header]) -> list[str]:
    """`headers` are those that would do, of which the first was used."""
    others = dict.fromkeys(h.grid.sheet for h in headers if h.grid.rows != headers[0].grid.rows)
    if not any(others):
        return []
    names = ", ".join(f"“{name}”" for name in others)
    return [
        _(
            "Only the sheet “%(sheet)s” was read. Paste %(names)s separately.",
            sheet=headers[0].grid.sheet,
            names=names,
        )
    ]


def _each(rows: Iterable[Row], read: Callable[[Row], T], notes: list[str]) -> Sheet[T]:
    sheet: Sheet[T] = Sheet([], [], notes)
    for row in rows:
        filled = [cell.casefold().rstrip(":") for cell in row.cells.values() if cell]
        if not filled or filled[0] in _SUMMARIES or re.match(r"#+ ", filled[0]):
            continue
        try:
            if row.fault:
                raise ValueError(row.fault)
            sheet.rows.append(read(row))
        except ValueError as error:
            sheet.problems.append(
                _("Row %(row)s: %(error)s.", row=row.number, error=message_of(error))
            )
    return sheet


def _name(text: str, column: str) -> str:
    what = _CELLS[column]
    if not any(character.isalnum() for character in text):
        raise ValueError(_("%(what)s is missing", what=what))
    if "\ufffd" in text:
        raise ValueError(
            _(
                "%(what)s “%(text)s” has lost a letter (save the file as UTF-8)",
                what=what,
                text=text,
            )
        )
    if len(text) > LONGEST_NAME:
        raise ValueError(
            _("%(what)s is longer than %(limit)s characters", what=what, limit=LONGEST_NAME)
        )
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
    if missing := [column for column in _NEEDED if not row[column]]:
        raise ValueError(_("%(what)s is missing", what=_CELLS[missing[0]]))
    readings = cells.date_readings(row["date"])
    if order not in readings:
        raise ValueError(
            _(
                "“%(text)s” has day and month in another order than the other dates",
                text=row["date"],
            )
        )
    if readings[order].year < 1900:
        raise ValueError(_("“%(text)s” is before 1900", text=row["date"]))
    winner, loser = _name(row["winner"], "winner"), _name(row["loser"], "loser")
    if winner.casefold() == loser.casefold():
        raise ValueError(_("%(winner)s is both winner and loser", winner=winner))
    length = cells.match_length(row["length"])
    return PastResult(row.number, readings[order], winner, loser, length, row["event"])
