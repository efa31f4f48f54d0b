"""A club's ban, as it reaches the club's events."""

from django.db.models import QuerySet

from accounts.models import Player
from clubs import services as clubs
from clubs.models import Club
from tournaments.models import Entry, Tournament
from tournaments.services.entries import remove_entry


def banned_from(club: Club) -> QuerySet[Player]:
    return Player.objects.filter(removals__club=club, removals__banned=True).order_by("name", "pk")


def ban(director: Player, club: Club, player: Player) -> None:
    """They leave the events that have not started. In one that has, a director disqualifies."""
    clubs.ban(director, club, player)
    coming = Entry.objects.filter(tournament__club=club, tournament__status=Tournament.Status.OPEN)
    for entry in coming.held_by(player).select_related("tournament__club"):
        remove_entry(director, entry)
