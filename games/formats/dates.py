"""The day of a match, as files write it."""

import datetime
import re
from enum import StrEnum

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|(?:oct|nov|dec)(?:ober|ember)?)\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
# eXtreme Gammon writes 1899.12.30 for no date.
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_FORMS = [
    re.compile(rf"(?<![\da-z]){form}(?!\d)", re.IGNORECASE | re.ASCII)
    for form in (
        rf"{_YEAR}[-./年] ?(?P<month>\d\d?)[-./月] ?(?P<day>\d\d?)",
        rf"^{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"{_DAY}[- /](?:of )?{_MONTH},?[- /]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"(?P<one>\d\d?)(?P<mark>[-./]) ?(?P<other>\d\d?)(?P=mark) ?{_YEAR}",
    )
]
_NOT_OF_PLAY = re.compile(
    r"export|generat|creat|saved|print|transcri|analy[sz]|version|build|updat|copyright", re.I
)
_OF_PLAY = re.compile(r"started|played|\bdate", re.IGNORECASE)


class Order(StrEnum):
    """How a date that ends with its year begins."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def readings(text: str) -> dict[Order, datetime.date]:
    """What the date in a text means to a reader of each order, if it means anything."""
    found = _search(text)
    if not found:
        return {}
    parts = found.groupdict()
    if "one" in parts:
        pair = int(parts["one"]), int(parts["other"])
        days = {Order.DAY_FIRST: pair[::-1], Order.MONTH_FIRST: pair}
    else:
        month = _MONTHS.index(parts["name"][:3].lower()) + 1 if "name" in parts else parts["month"]
        days = dict.fromkeys(Order, (int(month), int(parts["day"])))
    dates = {order: _date(int(parts["year"]), *day) for order, day in days.items()}
    return {order: date for order, date in dates.items() if date}


def written_date(text: str) -> str:
    """The date in a text as it stands there, or nothing."""
    found = _search(text)
    return found[0] if found and readings(found[0]) else ""


def date_in_remarks(lines: list[str]) -> str:
    """The date of play in a file's opening remarks, which may also say when it was written."""
    fitting = [line for line in lines if _OF_PLAY.search(line) or not _NOT_OF_PLAY.search(line)]
    fitting.sort(key=lambda line: not _OF_PLAY.search(line))
    parts = (_NOT_OF_PLAY.split(line)[0] for line in fitting)
    return next(filter(None, map(written_date, parts)), "")


def certain_date(text: str) -> str:
    """As an ISO date; empty if there is none, or if it could be read two ways."""
    dates = set(readings(text).values())
    return dates.pop().isoformat() if len(dates) == 1 else ""


def _search(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(text[:200]) for form in _FORMS)), None)


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None
