"""The ratings and experience that a list of members brings, and the day on which they stood."""

from datetime import date, datetime, time

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.sheets import Person
from common.errors import Conflict, Invalid
from ratings.models import Start

from .plans import Change, Order, Plan

RATINGS_DATE = "ratings-date"
UNDATED = "none"


def has_figures(person: Person) -> bool:
    return person.rating is not None or person.experience is not None


class Figures:
    def __init__(self, club: Club, order: Order, plan: Plan, people: list[Person]) -> None:
        self.club, self.now = club, timezone.now()
        self.answer = order.answers.get(RATINGS_DATE, "")
        self.day = None if self.answer in ("", UNDATED) else _day(self.answer)
        plan.has_undated_ratings = any(has_figures(p) and not p.rating_date for p in people)
        plan.lacks_date = order.asks_date and plan.has_undated_ratings and not self.answer
        if plan.lacks_date and order.store:
            raise Conflict(_("Say on which day these ratings stood."), code="ambiguous")

    def start_for(self, person: Person, old: Start | None) -> Start | None:
        """None if the row brings nothing that `old`, the start that holds now, does not have."""
        if not has_figures(person):
            return None
        old, day = old or Start(), person.rating_date or self.day
        value = old.value if person.rating is None else person.rating
        if value == old.value and not (day or self.answer):
            day = old.stood_on  # The same rating again, and nobody has said when it stood.
        experience = person.experience
        if experience is None and day == old.stood_on:
            experience = old.experience
        if (value, experience, day) == (old.value, old.experience, old.stood_on):
            return None
        stood_at = old.stood_at if value == old.value and day == old.stood_on else self._end_of(day)
        return Start(
            club=self.club, value=value, experience=experience, stood_on=day, stood_at=stood_at
        )

    def changes(self, old: Start | None, new: Start) -> list[Change]:
        old, usual = old or Start(), float(self.club.starting_rating)
        found = [
            Change("starting_rating", old.value or usual, new.value or usual),
            Change("experience", old.experience, new.experience),
            Change("rating_date", old.stood_on, new.stood_on),
        ]
        return [each for each in found if each.before != each.after] or found[:1]

    def _end_of(self, day: date | None) -> datetime | None:
        if day is None:
            return None
        return min(self.now, datetime.combine(day, time.max, timezone.get_current_timezone()))


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError as error:
        raise Invalid(_("Give the date of the ratings as year, month and day.")) from error
    if not date(1900, 1, 1) <= day <= timezone.localdate():
        raise Invalid(_("The date of the ratings must be between 1900 and today."))
    return day
