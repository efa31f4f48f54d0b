"""A club's events, and a player's matches, as iCalendar feeds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from tournaments.models import Entry, Member, Pairing, Tournament
from tournaments.services.arranging.availability import availability_of

from .arranging import unplayed_cards
from .cards import Card
from .fixtures import fixtures_of
from .layouts import describe_terms

_USUAL_LENGTH = timedelta(hours=3)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Item:
    uid: str
    path: str
    sequence: int
    revised_at: datetime
    summary: str
    description: str
    start: date | datetime
    length: timedelta = _DAY
    status: str = "CONFIRMED"


def feed(name: str, items: Iterable[Item], link: Callable[[str], str]) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//bgsite//tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for item in items:
        calendar.add_component(_component(item, link))
    if not calendar.subcomponents:
        # The format demands at least one component, and a time zone shows nothing.
        calendar.add_component(icalendar.Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def club_items(tournaments: Iterable[Tournament]) -> Iterator[Item]:
    for tournament in tournaments:
        yield from _event_items(tournament)
        if (
            tournament.is_over_days
            and tournament.seeds
            and not (tournament.shared_deadline or tournament.is_standing)
        ):
            yield from _round_items(tournament)


def own_items(player: Player) -> Iterator[Item]:
    """The events that they are in, and each agreed time and deadline of their unplayed matches."""
    entered = Member.objects.with_status(Entry.Status.ENTERED).filter(player=player)
    for tournament in Tournament.objects.filter(
        pk__in=entered.values("tournament"), finished_at=None
    ):
        yield from (item for item in _event_items(tournament) if item.status == "CONFIRMED")
    cards, zone = unplayed_cards(player), availability_of(player).time_zone
    cards = [card for card in cards if card.scheduled_at or (card.deadline and card.row.deadline)]
    revised = Pairing.objects.filter(pk__in=[card.id for card in cards])
    times = dict(revised.values_list("pk", "revised_at"))
    for card in cards:
        yield _match_item(card, times.get(card.id or 0), zone or card.draw.tournament.time_zone)


def _plain(t: Tournament) -> Item:
    revised_at, day = t.revised_at or t.created_at, t.day_of(t.created_at)
    status = "CANCELLED" if t.status == Tournament.Status.CANCELLED else "CONFIRMED"
    path = t.get_absolute_url()
    return Item(t.pk, path, t.revision, revised_at, t.name, t.description, day, status=status)


def _event_items(t: Tournament) -> Iterator[Item]:
    item = _plain(t)
    if start := t.starts_at or (None if t.is_over_days else t.started_at):
        yield replace(item, start=start.astimezone(UTC), length=_USUAL_LENGTH)
    elif not (t.deadline or t.started_at):
        summary = _("%(event)s (no start time yet)") % {"event": t}
        yield replace(item, summary=summary, status=item.status.replace("CONFIRMED", "TENTATIVE"))
    if t.deadline:
        item = replace(item, uid=f"{t.pk}-deadline" if t.starts_at else t.pk)
        yield _last_day(
            item, t.deadline, t.time_zone, _("Play all matches by %(time)s (%(zone)s).")
        )


def _round_items(t: Tournament) -> Iterator[Item]:
    timetable = fixtures_of(t).seen.timetable
    for number in range(1, timetable.count + (not t.deadline)):
        summary = _("%(event)s, round %(number)s") % {"event": t, "number": number}
        item = replace(_plain(t), uid=f"{t.pk}-round-{number}", summary=summary)
        notes = _("Play this round’s matches by %(time)s (%(zone)s).")
        yield _last_day(item, timetable.end_of(number), t.time_zone, notes)


def _match_item(card: Card, revised_at: datetime | None, zone: str) -> Item:
    """One entry follows a match from its deadline to its agreed time, and back if need be."""
    event = _plain(card.draw.tournament)
    item = replace(
        event,
        uid=f"pairing-{card.id}",
        path=card.url,
        sequence=event.sequence + card.row.revision,
        revised_at=max(event.revised_at, revised_at or event.revised_at),
        summary=f"{event.summary}: {card}",
        description=f"{card.stage}, {describe_terms(card.terms)}.",
    )
    if card.scheduled_at:
        minutes = card.draw.minutes(card.terms, over_the_board=card.is_over_the_board)
        length = timedelta(minutes=15 * -(-minutes // 15))
        return replace(item, start=card.scheduled_at.astimezone(UTC), length=length)
    assert card.deadline
    return _last_day(item, card.deadline, zone, _("Agree a time, and play by %(time)s (%(zone)s)."))


def _last_day(item: Item, deadline: datetime, zone: str, notes: str) -> Item:
    local = deadline.astimezone(ZoneInfo(zone))
    notes %= {"time": date_format(local, _("j F, H:i")), "zone": zone}
    return replace(
        item,
        summary=_("Last day: %(event)s") % {"event": item.summary},
        description=f"{notes}\n\n{item.description}".strip(),
        # A deadline at midnight ends the day before.
        start=(local - timedelta(seconds=1)).date(),
    )


def _component(item: Item, link: Callable[[str], str]) -> icalendar.Event:
    event = icalendar.Event()
    event.add("uid", f"{item.uid}@bgsite")
    event.add("dtstart", item.start)
    event.add("dtend", item.start + item.length)
    event.add("summary", item.summary)
    event.add("description", item.description)
    event.add("status", item.status)
    event.add("dtstamp", item.revised_at)
    event.add("last-modified", item.revised_at)
    event.add("sequence", item.sequence)
    event.add("url", link(item.path))
    if not isinstance(item.start, datetime):
        event.add("transp", "TRANSPARENT")
    return event
