"""What reading a list of members and reading a list of results have in common."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from typing import Generic, TypeVar

from common.messages import message as _
from common.messages import message_of

from . import cells
from .cells import DateOrder
from .columns import Column
from .table import Row, SheetError

LONGEST_NAME = 80
T = TypeVar("T")

_SUMMARIES = {"total", "totals", "sum", "average", "mean", "count", "grand total"}


@dataclass(frozen=True)
class Sheet(Generic[T]):
    rows: list[T] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """One for each bad row, which it names by number."""
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    """None are known of a list that has no header."""

    def fill(self, rows: Iterable[Row], read: Callable[[Row], T]) -> "Sheet[T]":
        for row in rows:
            first = next(filter(None, row.cells.values()), "").casefold().rstrip(":")
            if not first or first in _SUMMARIES or re.match(r"#+ ", first):
                continue
            try:
                if row.fault:
                    raise ValueError(row.fault)
                self.rows.append(read(row))
            except ValueError as error:
                self.problems.append(
                    _("Row %(row)s: %(error)s.", row=row.number, error=message_of(error))
                )
        return self


class AmbiguousDates(SheetError):
    """The dates make sense in more than one order, and the caller must say which."""

    def __init__(self, row: int, text: str, readings: dict[DateOrder, date]) -> None:
        meanings = either(f"{day.day} {day:%B %Y}" for day in readings.values())
        super().__init__(
            _(
                "Row %(row)s: “%(text)s” could be %(meanings)s. Say which.",
                row=row,
                text=text,
                meanings=meanings,
            )
        )
        self.text, self.readings = text, readings


def either(choices: Iterable[str]) -> str:
    return reduce(lambda one, other: _("%(one)s or %(other)s", one=one, other=other), choices)


def person_name(text: str, what: str) -> str:
    """`what` is how a message calls the cell."""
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


def day_reader(rows: list[Row], column: str, order: DateOrder | None) -> Callable[[str], date]:
    """Reads a column's dates, all in one order: that given, or else the one that fits most."""
    first_rows = {row[column]: row.number for row in reversed(rows)}
    known = {}
    for text in reversed(first_rows):
        with suppress(ValueError):
            known[text] = cells.date_readings(text)
    if order is None:
        fits = {each: sum(each in known.get(row[column], ()) for row in rows) for each in DateOrder}
        best = [each for each in DateOrder if fits[each] == max(fits.values())]
        for text in sorted(known, key=first_rows.__getitem__):
            open_ = {each: known[text][each] for each in best if each in known[text]}
            if len(set(open_.values())) > 1:
                raise AmbiguousDates(first_rows[text], text, open_)
        order = best[0]

    def read(text: str) -> date:
        readings = known.get(text) or cells.date_readings(text)
        if order not in readings:
            raise ValueError(
                _("“%(text)s” has day and month in another order than the other dates", text=text)
            )
        if readings[order].year < 1900:
            raise ValueError(_("“%(text)s” is before 1900", text=text))
        return readings[order]

    return read
