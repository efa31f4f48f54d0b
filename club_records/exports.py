"""A club's members and results, as sheets that can be imported into another club."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from accounts.names import name_key
from club_records.lists import rating_list
from clubs.models import Club
from clubs.sheets import write_csv
from clubs.sheets.reading import LONGEST_NAME
from ratings.standings import counted_results, starts_of

_FIGURES = ["Name", "Email", "Rating", "Experience", "Rating date"]


def club_sheets(club: Club) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. Those who have left are in them, as their results are."""
    rows, starts, today = rating_list(club), starts_of(club), timezone.localdate()
    members = {member.player_id: member for member in club.memberships.all()}
    names = _distinct_names(sorted((row.player for row in rows), key=lambda player: player.pk))
    current: list[list[object]] = [[*_FIGURES, "Role"]]
    starting: list[list[object]] = [[*_FIGURES]]
    for row in rows:
        member, start = members.get(row.player.pk), starts.get(row.player.pk)
        who = names[row.player.pk], member.email if member else ""
        role = "former" if member is None else "guest" if row.player.is_guest else member.role
        current.append([*who, row.value, row.experience, today, role])
        starting.append([*who, *((start.value, start.experience, start.stood_on) if start else ())])
    yield "members.csv", write_csv(current)
    yield "starting-ratings.csv", write_csv(starting)
    yield "results.csv", write_csv(_results(club, names, today))


def _distinct_names(players: list[Player]) -> dict[int, str]:
    """A sheet knows people by name alone, so a second Sam becomes "Sam (2)"."""
    taken, seen, names = {name_key(player.name) for player in players}, Counter[str](), {}
    for player in players:
        name, key = player.name, name_key(player.name)
        seen[key] += 1
        while seen[key] > 1 and name_key(name) in taken:
            seen[key] += name != player.name
            name = f"{player.name[: LONGEST_NAME - 8]} ({seen[key]})"
        taken.add(name_key(name))
        names[player.pk] = name
    return names


def _results(club: Club, names: dict[int, str], today: date) -> Iterator[list[object]]:
    yield ["Date", "Winner", "Loser", "Length", "Event", "Winner's score", "Loser's score", "Match"]
    columns = ("played_at", "winner", "loser", "length", "score", "match")
    results = counted_results(club.pk).values_list(
        *columns, "match__time_zone", "match__event_name"
    )
    for at, winner, loser, length, score, match, zone, event in results:
        day = min(today, timezone.localdate(at, ZoneInfo(zone) if zone else None))
        # A match that was resigned or lost on time stopped short of a final score.
        points = [length, min(score)] if score and min(score) < length <= max(score) else ["", ""]
        yield [day, names.get(winner), names.get(loser), length, event, *points, match]
