"""When two players are usually free, hour by hour in the reader's zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.models import Availability

_HOUR = timedelta(hours=1)
_NOTICE = timedelta(hours=2)
_LOOK_AHEAD = timedelta(days=14)


def is_free(own: Availability, moment: datetime) -> bool:
    local = moment.astimezone(ZoneInfo(own.time_zone or "UTC"))
    return 24 * local.weekday() + local.hour in own.free_hours


class Cell(NamedTuple):
    first: bool
    second: bool


@dataclass(frozen=True)
class Week:
    """The next seven days. It goes by real dates, so a change of the clocks shows."""

    days: list[date]
    rows: list[tuple[time, list[Cell]]]
    """Only the hours at which somebody is free."""


def week_of(first: Availability, second: Availability) -> Week:
    zone = timezone.get_current_timezone()
    days = [timezone.localdate() + timedelta(days=n) for n in range(7)]
    rows = []
    for hour in map(time, range(24)):
        moments = (datetime.combine(day, hour, zone) for day in days)
        cells = [Cell(is_free(first, each), is_free(second, each)) for each in moments]
        if any(map(any, cells)):
            rows.append((hour, cells))
    return Week(days, rows)


def suggested_times(
    both: Sequence[Availability], until: datetime | None, count: int
) -> list[datetime]:
    """For each of a few days, the first hour that suits all who have said when they are free."""
    known = [each for each in both if each.free_hours]
    soonest = timezone.localtime(timezone.now() + _NOTICE).replace(
        minute=0, second=0, microsecond=0
    )
    moment = soonest.astimezone(UTC)
    last = min(until or moment + _LOOK_AHEAD, moment + _LOOK_AHEAD) - _HOUR
    found: dict[date, datetime] = {}
    while known and moment <= last and len(found) < count:
        if all(is_free(each, moment) for each in known):
            found.setdefault(timezone.localdate(moment), moment)
        moment += _HOUR
    return list(found.values())
