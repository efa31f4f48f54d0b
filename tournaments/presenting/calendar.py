"""A club's events as an iCalendar feed."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.models import Tournament

_USUAL_LENGTH = timedelta(hours=3)


def feed(name: str, tournaments: Iterable[Tournament], link: Callable[[str], str]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//bgsite//tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for tournament in tournaments:
        for event in _events(tournament):
            event.add("dtstamp", tournament.revised_at or tournament.created_at)
            event.add("last-modified", tournament.revised_at or tournament.created_at)
            event.add("sequence", tournament.revision)
            event.add("url", link(tournament.get_absolute_url()))
            if tournament.status == Tournament.Status.CANCELLED:
                event["status"] = "CANCELLED"
            calendar.add_component(event)
    if not calendar.subcomponents:
        # The format demands at least one component, and a time zone shows nothing.
        calendar.add_component(icalendar.Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def _events(t: Tournament) -> Iterator[icalendar.Event]:
    if start := t.starts_at or (None if t.deadline else t.started_at):
        yield _event(t.pk, t.name, t.description, start.astimezone(UTC), _USUAL_LENGTH)
    elif not t.deadline:
        summary = _("%(event)s (no start time yet)") % {"event": t}
        day = t.day_of(t.created_at)
        yield _event(t.pk, summary, t.description, day, timedelta(days=1), "TENTATIVE")
    if t.deadline:
        local = t.deadline.astimezone(ZoneInfo(t.time_zone))
        words = {"event": t, "time": date_format(local, "j F, H:i"), "zone": t.time_zone}
        notes = _("Play all matches by %(time)s (%(zone)s).") % words
        yield _event(
            f"{t.pk}-deadline" if t.starts_at else t.pk,
            _("Last day: %(event)s") % words,
            f"{notes}\n\n{t.description}".strip(),
            # A deadline at midnight ends the day before.
            t.day_of(t.deadline - timedelta(seconds=1)),
            timedelta(days=1),
        )


def _event(
    uid: str,
    summary: str,
    description: str,
    start: date | datetime,
    length: timedelta,
    status: str = "CONFIRMED",
) -> icalendar.Event:
    event = icalendar.Event()
    event.add("uid", f"{uid}@bgsite")
    event.add("dtstart", start)
    event.add("dtend", start + length)
    event.add("summary", summary)
    event.add("description", description)
    event.add("status", status)
    if not isinstance(start, datetime):
        event.add("transp", "TRANSPARENT")
    return event
