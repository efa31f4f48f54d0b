"""An event as spreadsheets."""

from collections.abc import Iterator

from accounts.languages import in_language_of
from clubs.sheets import write_csv
from games.models import Result
from tournaments.models import Tournament

from .draw import Draw
from .layouts import overall


def event_sheets(tournament: Tournament) -> list[tuple[str, bytes]]:
    """Each file's name and content. Programs read these, so they are in English for everybody."""
    with in_language_of(None):
        return list(_sheets(tournament))


def _sheets(tournament: Tournament) -> Iterator[tuple[str, bytes]]:
    draw = Draw(tournament)
    entries = ([str(entry), entry.get_status_display()] for entry in draw.entrants)
    yield "entrants.csv", write_csv([["Name", "Status"], *entries])
    if draw.rosters:
        people = (
            [str(draw.entries[team]), str(person), person.get_status_display()]
            for team, roster in draw.rosters.items()
            for person in roster
        )
        yield "teams.csv", write_csv([["Team", "Name", "Status"], *people])
    if tournament.started_at:
        yield "standings.csv", standings_csv(draw)
        yield "results.csv", results_csv(draw)


def standings_csv(draw: Draw) -> bytes:
    table = overall(draw)
    header = ["Place", "Name", "Points", "Wins", "Losses", *(table.tie_breaks if table else ())]
    rows = [
        [
            r.place,
            str(r.entry),
            r.standing.score,
            r.standing.wins,
            r.standing.losses,
            *(f.value for f in r.figures),
            r.entry.get_status_display() if r.entry.has_left else "",
        ]
        for r in (table.rows if table else ())
    ]
    return write_csv([[*header, "Status"], *rows])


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
    cards = draw.cards_for(draw.fixtures.with_boards)
    stages = {match_id: card.stage for card in cards for match_id in card.match_ids}
    current = Result.objects.filter(current_for__leg__pairing__tournament=draw.tournament)
    played = current.exclude(winner=None).exclude(ending="forfeit").order_by("played_at", "id")
    for result in played.select_related("winner", "loser"):
        yield [
            draw.tournament.day_of(result.played_at),
            str(result.winner),
            str(result.loser),
            result.length,
            draw.tournament.name,
            stages.get(result.match_id),
            *sorted(result.score or (), reverse=True),
        ]
