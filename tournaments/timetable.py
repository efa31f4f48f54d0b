"""By when each round of an event over days must be played."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.models import Tournament

MOST_ROUND_DATES = 64
_DAY = timedelta(days=1)
_USUAL_ROUND = timedelta(days=7)


def end_of_day(day: str, zone: str) -> datetime:
    return datetime.combine(date.fromisoformat(day), time(23, 59), ZoneInfo(zone)).astimezone(UTC)


def days_later(moment: datetime, days: int, zone: str) -> datetime:
    """At the same time of day there, whatever the clocks do in between."""
    return (moment.astimezone(ZoneInfo(zone)) + days * _DAY).astimezone(UTC)


class Timetable:
    """A period is the time for one round. The rounds of several flights can share one.

    `periods` numbers them from 1, by flight and round, and `count` is how many there will be.
    """

    def __init__(
        self, tournament: Tournament, periods: Mapping[tuple[str, int], int], count: int
    ) -> None:
        self.tournament, self.periods, self.count = tournament, periods, max(1, count)
        now = timezone.now()
        start = tournament.started_at or max(now, tournament.starts_at or now)
        self.start = start.replace(second=0, microsecond=0)

    def end_of(self, period: int) -> datetime:
        t, zone = self.tournament, self.tournament.time_zone
        if not period:
            return self.start
        if t.days_per_round:
            return days_later(self.start, period * t.days_per_round, zone)
        if t.deadline:
            share = self.start + (t.deadline - self.start) * period / self.count
            return t.deadline if period == self.count else share.replace(second=0, microsecond=0)
        ends = [end_of_day(day, zone) for day in t.round_dates]
        if period <= len(ends):
            return ends[period - 1]
        # Rounds beyond the last date are each as long as the last one that has a date.
        gap = ends[-1] - ends[-2] if len(ends) > 1 else _USUAL_ROUND
        return days_later(ends[-1], (period - len(ends)) * round(gap / _DAY), zone)

    @property
    def finish(self) -> datetime:
        return self.tournament.shared_deadline or self.end_of(self.count)

    def planned(self, flight: str, number: int) -> datetime:
        t = self.tournament
        if t.is_standing:
            now = timezone.now().replace(second=0, microsecond=0)
            return days_later(now, t.days_per_round or _USUAL_ROUND.days, t.time_zone)
        return t.shared_deadline or self.end_of(self.periods[flight, number])

    def from_now(self, flight: str, number: int) -> datetime:
        """As planned, or as many days later as leave the players half of the round's time."""
        if self.tournament.is_standing:
            return self.planned(flight, number)
        period = self.periods[flight, number]
        end = self.end_of(period)
        short = timezone.now() + (end - self.end_of(period - 1)) / 2 - end
        return days_later(end, max(0, ceil(short / _DAY)), self.tournament.time_zone)
