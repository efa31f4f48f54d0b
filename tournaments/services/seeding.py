"""The order in which entrants go into the draw."""

from accounts.models import Player
from clubs.models import Club
from ratings.queries import ratings_of
from tournaments import draws
from tournaments.models import Entry, Tournament


def event_ratings(club: Club, players: list[Player], *, online: bool) -> dict[int, float]:
    """By player id: the list that suits the event, or the other for somebody who is new to it."""
    lists = [ratings_of(players), ratings_of(players, club)]
    own, other = lists if online else reversed(lists)
    return {pk: (own[pk] if own[pk].pk else other[pk]).value for pk in own}


def seeded(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """Best seed first. Equal ratings, and a random draw, go by lot."""
    if tournament.seeding == Tournament.Seeding.MANUAL:
        return entries
    by_lot = sorted(entries, key=lambda entry: draws.lot(tournament.draw_seed, str(entry)))
    if tournament.seeding == Tournament.Seeding.RANDOM:
        return by_lot
    players = [entry.player for entry in entries]
    ratings = event_ratings(tournament.club, players, online=tournament.is_online)
    return sorted(by_lot, key=lambda entry: -ratings[entry.player.pk])
