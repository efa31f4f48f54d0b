"""When events will end that have numbered tables, or are part of an open."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.utils import timezone

from tournaments.clocks import correspondence_turn
from tournaments.draws import BYE, Flight, forecast
from tournaments.draws.calling import Hold
from tournaments.models.opens import next_call

from .cards import Card
from .event import Event

_MINUTE = timedelta(minutes=1)


def with_its_open(event: Event) -> list[Event]:
    """The event, and the others that will use its tables."""
    open_ = event.tournament.part_of
    others = open_.events.filter(finished_at=None).exclude(pk=event.tournament.pk) if open_ else ()
    return [event, *(Event(each) for each in others if not (each.blitz_size and each.is_open))]


def minutes_left(events: Sequence[Event]) -> dict[str, float]:
    """By id, for events that share a room. Those that are not played in one sitting have none."""
    first, now = events[0].tournament, timezone.now()
    timetable = list(first.part_of.sessions.all()) if first.part_of else []

    def next_start(minutes: float) -> float:
        return max(minutes, (next_call(timetable, now + minutes * _MINUTE) - now) / _MINUTE)

    timed = sorted(filter(_can_be_timed, events), key=lambda each: each.tournament.running_order)
    jobs = [job for event in timed for job in _jobs(event)]
    return forecast.finishes(jobs, first.table_count, next_start)


def _can_be_timed(event: Event) -> bool:
    t = event.tournament
    return not (t.finished_at or t.is_over_days or correspondence_turn(t.clock)) and bool(
        event.fixtures.all
    )


def _jobs(event: Event) -> Iterator[forecast.Job]:
    t, seen, now = event.tournament, event.seen, timezone.now()
    boards = t.team_size if t.has_boards else 1
    start = max(0, ((t.starts_at or now) - now) / _MINUTE) if event.is_preview else 0
    for fixture, names, after in forecast.chains(seen.spec, seen.field, seen.layout):
        if isinstance(fixture, int):
            terms = seen.schedule.terms(Flight.MAIN, fixture)
            minutes = event.minutes(terms, over_the_board=not t.is_online)
            yield forecast.Job(t.pk, names, after, minutes, (), boards * (not t.is_online), start)
        elif BYE in fixture.seats:
            yield forecast.Job(t.pk, names, after, 0)
        else:
            card, entries = Card(event, fixture), [event.entries[pk] for pk in fixture.players]
            people = [each for entry in entries for each in event.roster_of(entry) or [entry]]
            cut_off = t.re_entry_cut_off if card.hold == Hold.RE_ENTRIES else None
            yield forecast.Job(
                t.pk,
                names,
                after,
                card.minutes_left(),
                [each.player.pk for each in people if each.plays and not each.player.is_program],
                tables=boards * (card.is_over_the_board and not card.by_agreement),
                not_before=(cut_off - now) / _MINUTE if cut_off else start,
                in_play=card.is_live and card.row.opened_at is not None,
            )
