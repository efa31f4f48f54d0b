"""A club's list of members."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from common.messages import message as _

from . import cells
from .cells import DateOrder
from .columns import (
    Choices,
    Header,
    UnclearColumns,
    find_headers,
    spellings,
    unknown_header,
    unread_sheets,
)
from .grid import Grid, read_grids
from .headerless import rows_without_header, split_name
from .reading import Sheet, day_reader, person_name
from .table import Row, SheetError

ROSTER_ROLES = {
    "name": _("Name"),
    "first": _("First name"),
    "last": _("Surname"),
    "email": _("Email"),
    "rating": _("Rating"),
    "experience": _("Experience"),
    "rating_date": _("Date of the rating"),
}
_HEADINGS = spellings(
    name="fullname playername membername name player member entrant participant names players "
    "members displayname spieler nom joueur nombre naam nome navn namn isim adsoyad adısoyadı "
    "oyuncu фио игрок имя imięinazwisko gracz zawodnik ονοματεπώνυμο όνομα 氏名 名前 نام "
    "username nickname",
    first="firstname givenname forename first vorname prénom ad adı imię",
    last="lastname surname familyname last nachname soyad soyadı фамилия nazwisko επώνυμο",
    email="email emailaddress mail emailaddr emailid mailaddress contactemail playeremail "
    "memberemail emailadresse courriel correo eposta почта メール",
    rating="rating clubrating currentrating elo elorating fibs fibsrating playerrating rtg "
    "startingrating startrating ratings wertung cote reyting рейтинг レーティング",
    experience="experience exp xp experiencepoints exppoints fibsexperience erfahrung experiencia "
    "esperienza ervaring erfaring deneyim tecrübe опыт doświadczenie 経験値",
    rating_date="ratingdate dateoftherating dateofrating ratedon asof asat",
)


@dataclass(frozen=True, slots=True)
class Person:
    row: int
    name: str
    email: str | None = None
    rating: float | None = None
    experience: int | None = None
    rating_date: date | None = None


def read_roster(
    source: bytes | str, order: DateOrder | None = None, choices: Choices | None = None
) -> Sheet[Person]:
    """A file's bytes, or pasted text. A plain list of people needs no header."""
    grids = read_grids(source)
    near = find_headers(grids, _HEADINGS)
    headers = [header for header in near if _has_names(header)]
    header = headers[0] if headers else next(filter(_is_only_headers, near), None)
    if header := header or (unknown_header(grids) if choices else None):
        header = header.with_choices(choices or {})
        if not _has_names(header):
            text = _("Row %(row)s: the header has no column called Name.", row=header.position + 1)
            raise UnclearColumns(text, header.described())
        rows = [*map(split_name, header.rows())]
        sheet = Sheet[Person](notes=unread_sheets(headers), columns=header.described())
    else:
        rows, notes = _without_header(grids)
        sheet = Sheet(notes=notes)
    if not rows:
        raise SheetError(
            _(
                "No names were found. The list needs a header row with a column called Name "
                "(Email, Rating and Experience are optional), and a row for each player."
            )
        )
    read_day = day_reader(rows, "rating_date", order)
    return sheet.fill(rows, lambda row: _person(row, read_day))


def _has_names(header: Header) -> bool:
    return "name" in header.columns or {"first", "last"} <= set(header.columns)


def _is_only_headers(header: Header) -> bool:
    """Rather than somebody called Elo, with a rating or an address."""
    filled = [cell for cell in header.cells if cell]
    return len(filled) > 1 and not re.search(r"[\d@]", "".join(filled))


def _without_header(grids: list[Grid]) -> tuple[list[Row], list[str]]:
    header = unknown_header(grids)
    try:
        rows, notes = rows_without_header(grids)
    except SheetError as error:
        if header is None:
            raise
        raise UnclearColumns(error.args[0], header.described()) from error
    if header and rows and rows[0].fault and rows[0].number == header.position + 1:
        notes.append(_("If row %(row)s is a header, call one column Name.", row=rows[0].number))
    return rows, notes


def _person(row: Row, read_day: Callable[[str], date]) -> Person:
    # Beside a column of first names or of surnames, "Name" may hold the other half, or both.
    name = row["name"]
    if row["first"] not in name:
        name = f"{row['first']} {row['last'] or name}"
    elif row["last"] not in name:
        name = f"{name} {row['last']}"
    return Person(
        row.number,
        person_name(name.strip(), _("the name")),
        cells.email(row["email"]),
        cells.rating(row["rating"]),
        cells.experience(row["experience"]),
        None if cells.is_blank(row["rating_date"]) else read_day(row["rating_date"]),
    )
