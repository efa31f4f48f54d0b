"""Numbers, dates and addresses as people spell them. Each raises ValueError with the cause."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import StrEnum
from unicodedata import normalize

from dateutil import parser

from common.messages import message as _

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unrated"}
_RATINGS = (100, 4000)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NUMERIC_DATE = re.compile(r"(\d{1,4})[-/. ]+(\d{1,2})[-/. ]+(\d{1,4})\.?(?:[T ,].*)?")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


def is_blank(text: str) -> bool:
    return text.casefold() in _NOTHING


def email(text: str) -> str | None:
    if is_blank(text):
        return None
    pattern = r"(?:mailto:|.*<)?([^@\s<>,;]+@[^@\s<>,;]+\.[^@\s<>,;]+)>?"
    found = re.fullmatch(pattern, text) if len(text) < 400 else None
    if not found or len(found[1]) > 254:
        raise ValueError(_("“%(text)s” is not an email address", text=text))
    return found[1]


def rating(text: str) -> float | None:
    """Of the two readings of 1,642 or 1.642, only one can be a rating."""
    if is_blank(text):
        return None
    digits = re.sub(r"[\s'’]", "", normalize("NFKC", text))
    for thousands, point in (",.", ".,"):
        if re.fullmatch(rf"\+?\d+(\{thousands}\d{{3}})?(\{point}\d*)?([eE]\+?\d\d?)?", digits):
            value = float(digits.replace(thousands, "").replace(point, "."))
            if _RATINGS[0] <= value <= _RATINGS[1]:
                return value
    raise ValueError(
        _(
            "“%(text)s” is not a rating from %(lowest)s to %(highest)s",
            text=text,
            lowest=_RATINGS[0],
            highest=_RATINGS[1],
        )
    )


def experience(text: str) -> int | None:
    """A whole number, so the mark in 2,800 or 2.800 can only set off thousands."""
    if is_blank(text):
        return None
    digits = re.sub(r"[\s'’]", "", normalize("NFKC", text))
    number = _whole_number(re.sub(r"^(\+?\d{1,3})[.,](\d{3})(?![\deE])", r"\1\2", digits))
    if number is None or number >= 1_000_000:
        raise ValueError(_("“%(text)s” is not an experience, which is a whole number", text=text))
    return number


def points(text: str) -> int | None:
    if is_blank(text):
        return None
    number = _whole_number(normalize("NFKC", text))
    if number is None or number >= 1000:
        raise ValueError(_("“%(text)s” is not a number of points", text=text))
    return number


def score(text: str) -> tuple[int, int] | None:
    if is_blank(text):
        return None
    pattern = r"['(]?(\d{1,3}) ?(?:[-‐‑–—−:/x]|to) ?(\d{1,3})\)?"
    if found := re.fullmatch(pattern, normalize("NFKC", text)):
        return int(found[1]), int(found[2])
    raise ValueError(_("“%(text)s” is not a score such as 7-3", text=text))


def match_length(text: str) -> int:
    unit = r"[ -]?(?:p|pts?|points?|pointer)?\.?$"
    number = _whole_number(re.sub(unit, "", normalize("NFKC", text[:40]).lower()))
    if not number or number > 25:
        raise ValueError(_("“%(text)s” is not a match length from 1 to 25", text=text))
    return number


def _whole_number(text: str) -> int | None:
    """In any way that a spreadsheet writes one: 11, 011, 11,0 or 1.1E+01."""
    if not re.fullmatch(r"\+?\d{1,12}([.,]\d{0,15})?([eE]\+?\d\d?)?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else None


def date_readings(text: str) -> dict[DateOrder, date]:
    """What the text means in each order in which it is a date at all."""
    text = re.sub(r"^(\d{4})年(\d+)月(\d+)日", r"\1-\2-\3", normalize("NFKC", text))
    numeric = _NUMERIC_DATE.fullmatch(text)
    if numeric and len(numeric[1]) < 3:
        readings = {}
        for order in DateOrder:
            parts = dict(zip(order, numeric.groups(), strict=True))
            if len(parts["y"]) in (2, 4):
                with suppress(ValueError):
                    pattern = "%d %m %y" if len(parts["y"]) == 2 else "%d %m %Y"
                    readings[order] = datetime.strptime(
                        "{d} {m} {y}".format(**parts), pattern
                    ).date()
        if readings:
            return readings
    elif day := _only_reading(text):
        return dict.fromkeys(DateOrder, day)
    raise ValueError(_("“%(text)s” is not a date with a day, a month and a year", text=text))


def _only_reading(text: str) -> date | None:
    if serial := re.fullmatch(r"([2-6]\d{4})([.,]\d*)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))
    with suppress(ValueError, OverflowError):
        # A part that is missing would be taken from the default, so two defaults must agree.
        one, other = (
            parser.parse(text, default=default, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        if one == other and not re.fullmatch(r"\d{6}", text):
            return one
    return None
