"""Files that leave the site: spreadsheets and the calendar."""

from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta

import icalendar

from clubs.sheets import write_csv
from games.models import Result
from tournaments.models import Tournament

from .draw import Draw
from .layouts import overall

_USUAL_LENGTH = timedelta(hours=3)


def standings_csv(draw: Draw) -> bytes:
    table = overall(draw)
    header = ["Place", "Name", "Points", "Wins", "Losses", *(table.tie_breaks if table else ())]
    rows = [
        [
            r.standing.place,
            str(r.entry),
            r.standing.score,
            r.standing.wins,
            r.standing.losses,
            *(f.value for f in r.figures),
        ]
        for r in (table.rows if table else ())
    ]
    return write_csv([header, *rows])


def results_csv(draw: Draw) -> bytes:
    """Played matches, under the headers that importing results reads."""
    header = [
        "Date",
        "Winner",
        "Loser",
        "Length",
        "Event",
        "Round",
        "Winner's score",
        "Loser's score",
    ]
    return write_csv([header, *_results(draw)])


def _results(draw: Draw) -> Iterator[list[object]]:
    stages = {match_id: card.stage for card in draw.cards for match_id in card.match_ids}
    current = Result.objects.filter(current_for__leg__pairing__tournament=draw.tournament)
    played = current.exclude(winner=None).exclude(ending="forfeit").order_by("played_at", "id")
    for result in played.select_related("winner", "loser"):
        yield [
            result.played_at.date(),
            str(result.winner),
            str(result.loser),
            result.length,
            draw.tournament.name,
            stages.get(result.match_id),
            *sorted(result.score or (), reverse=True),
        ]


def calendar(name: str, tournaments: Iterable[Tournament], link: Callable[[str], str]) -> bytes:
    feed = icalendar.Calendar()
    feed.add("prodid", "-//bgsite//tournaments//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", name)
    for tournament in tournaments:
        if not (start := tournament.starts_at or tournament.deadline):
            continue
        event = icalendar.Event()
        event.add("uid", f"{tournament.pk}@bgsite")
        event.add("dtstamp", tournament.created_at)
        event.add("dtstart", start)
        event.add("dtend", start + _USUAL_LENGTH)
        event.add("summary", tournament.name)
        event.add("description", tournament.description)
        event.add("url", link(tournament.get_absolute_url()))
        cancelled = tournament.status == Tournament.Status.CANCELLED
        event.add("status", "CANCELLED" if cancelled else "CONFIRMED")
        feed.add_component(event)
    return bytes(feed.to_ical())
