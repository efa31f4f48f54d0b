"""Telling entrants and directors what has happened."""

from collections.abc import Iterable

from accounts import services as accounts
from accounts.models import Notification, Player
from clubs import services as clubs
from common import live
from tournaments.models import Entry, Pairing, Tournament

from .access import log


def tell_entrants(
    tournament: Tournament, text: str, key: str = "", author: Player | None = None
) -> None:
    """Call this with no lock held: a large field takes a while."""
    listening = (Entry.Status.ENTERED, Entry.Status.WAITING)
    people = tournament.entries.filter(status__in=listening, player__user__isnull=False)
    if author:
        people = people.exclude(player__blocks__blocked=author)
    for entry in people.select_related("player"):
        accounts.notify(entry.player, f"{tournament}: {text}", tournament.get_absolute_url(), key)


def tell_entrant(entry: Entry, text: str, author: Player | None = None, reason: str = "") -> None:
    """Of their own standing in the event, unless they are the author."""
    event = entry.tournament
    if entry.player != author:
        line = f"{event}: {text} {reason}".strip()
        accounts.notify(entry.player, line, event.get_absolute_url(), f"{event.topic}.entry")


def tell_players(
    pairing: Pairing, text: str, author: Player | None = None, reason: str = ""
) -> None:
    """Of a decision on their pairing, unless they made it."""
    line = f"{pairing.tournament}: {text} {reason}".strip()
    for entry in pairing.sides:
        if entry.player != author:
            accounts.notify(entry.player, line, pairing.get_absolute_url(), f"ruling.{pairing.pk}")


def log_ruling(pairing: Pairing, author: Player | None, text: str, reason: str = "") -> None:
    log(pairing.tournament, author, text, reason)
    tell_players(pairing, text, author, reason)


def call_directors(pairing: Pairing, text: str) -> None:
    club, line = pairing.tournament.club, f"{pairing.tournament}: {text}"
    clubs.tell_directors(club, line, pairing.get_absolute_url(), pairing.topic)


def retract(keys: Iterable[str]) -> None:
    """Take back inbox lines that ask for something that is no longer needed."""
    lines = Notification.objects.filter(key__in=list(keys))
    for player_id in set(lines.values_list("player", flat=True)):
        live.nudge(f"player.{player_id}")
    lines.delete()
