"""The day on which an imported match was played, where its file leaves that in doubt."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Invalid
from games.formats import MatchRecord
from games.formats.dates import Order, readings
from games.imports.models import ImportedMatch
from games.models import Match, Result

from .owning import require_owner

FIRST_DAY = datetime.date(1900, 1, 1)


@dataclass(frozen=True)
class DateQuestion:
    """About the `count` files from one site whose dates could be read two ways."""

    site: str
    count: int
    example: str

    @property
    def answers(self) -> dict[Order, datetime.date]:
        return readings(self.example)


def take_date(imported: ImportedMatch, record: MatchRecord) -> None:
    """Date a match from a file, or note what is in doubt. A date that is known stays."""
    if imported.match.date_known:
        return
    found = readings(record.written_date or record.date)
    possible = {day for day in found.values() if day <= _last_day()}
    if len(possible) == 1:
        _put_date(imported, possible.pop(), next(iter(found)) if len(found) == 1 else "")
    elif possible:
        imported.doubtful_date = record.written_date
        imported.save(update_fields=["doubtful_date"])


def settle_dates(owner: Player, together: QuerySet[ImportedMatch]) -> None:
    """Read each doubtful date as its site's other files are written, or else its upload's.

    `together` are the imports of one upload.
    """
    orders: dict[str, set[str]] = defaultdict(set)
    shown = owner.imports.exclude(date_order="").exclude(site="")
    for site, order in shown.values_list("site", "date_order").distinct():
        orders[site].add(order)
    for site, found in orders.items():
        if len(found) == 1:
            _read_as(owner.imports.filter(site=site), Order(*found))
    found = set(together.exclude(date_order="").values_list("date_order", flat=True))
    if len(found) == 1:
        _read_as(together.exclude(site__in=list(orders)), Order(*found))


def date_questions(imports: QuerySet[ImportedMatch]) -> list[DateQuestion]:
    sites = imports.exclude(doubtful_date="").values_list("site").order_by("site")
    return [DateQuestion(*row) for row in sites.annotate(Count("pk"), Min("doubtful_date"))]


def answer_dates(imports: QuerySet[ImportedMatch], order: str) -> None:
    """The owner's word on these imports, which then counts for their site's later files too."""
    if order not in list(Order):
        raise Invalid(_("Say whether the day or the month comes first."))
    _read_as(imports, Order(order), answered=True)


def set_date(owner: Player, match: Match, day: datetime.date | None) -> None:
    """None says that the date is unknown."""
    require_owner(owner, match)
    if day and not FIRST_DAY <= day <= _last_day():
        raise Invalid(_("A match’s date is between 1900 and today."))
    _put_date(match.imported, day, "")


def _last_day() -> datetime.date:
    """It is tomorrow already in some time zones."""
    return timezone.now().date() + datetime.timedelta(days=1)


def _read_as(imports: QuerySet[ImportedMatch], order: Order, answered: bool = False) -> None:
    for imported in imports.exclude(doubtful_date="").select_related("match"):
        _put_date(imported, readings(imported.doubtful_date)[order], order if answered else "")


@transaction.atomic
def _put_date(imported: ImportedMatch, day: datetime.date | None, order: str) -> None:
    match = imported.match
    match.date_known = day is not None
    at = datetime.datetime.combine(day, datetime.time(12), datetime.UTC) if day else None
    Match.objects.filter(pk=match.pk).update(date_known=match.date_known)
    Result.objects.filter(match=match).update(played_at=at or match.created_at)
    match.seats.update(played_at=at or match.created_at)
    ImportedMatch.objects.filter(pk=match.pk).update(doubtful_date="", date_order=order)
