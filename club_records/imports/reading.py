"""Reading an import's sheet as the director's answers say."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeVar

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs import sheets
from clubs.sheets import DateOrder, Sheet
from common.errors import Invalid
from common.translating import translated

from .plans import Plan, Question

T = TypeVar("T")
DATES = "dates"
IGNORE = "ignore"


class UnclearColumns(Invalid):
    """A page can go on from here, by asking what the columns hold."""

    def __init__(self, error: sheets.UnclearColumns) -> None:
        super().__init__(translated(error))
        self.columns = error.columns


def read_sheet(
    plan: Plan,
    roles: Collection[str],
    read: Callable[[DateOrder | None, dict[int, str]], Sheet[T]],
) -> list[T]:
    """No rows, while it is an open question which way round the dates are."""
    choices = {
        int(found[1]): "" if role == IGNORE else role
        for key, role in plan.answers.items()
        if (found := re.fullmatch(r"column-([0-9]{1,3})", key)) and role in (*roles, IGNORE)
    }
    order = None
    with suppress(ValueError):
        order = DateOrder(plan.answers.get(DATES, ""))
    try:
        sheet = read(order, choices)
    except sheets.AmbiguousDates as doubt:
        options = {str(key): date_format(day, _("j F Y")) for key, day in doubt.readings.items()}
        text = _("Which day is %(date)s? All dates will be read that way.") % {"date": doubt.text}
        plan.ask(Question(DATES, text, options))
        return []
    except sheets.UnclearColumns as error:
        raise UnclearColumns(error) from error
    except sheets.SheetError as error:
        raise Invalid(translated(error)) from error
    plan.take_in(sheet)
    return sheet.rows
