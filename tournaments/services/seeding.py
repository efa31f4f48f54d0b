"""The order in which entrants go into the draw."""

from collections.abc import Iterable
from statistics import fmean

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


def by_rating(club: Club, players: Iterable[Player], *, online: bool) -> list[Player]:
    field = list(dict.fromkeys(players))
    ratings = event_ratings(club, field, online=online)
    return sorted(field, key=lambda player: -ratings[player.pk])


def entry_ratings(tournament: Tournament, entries: list[Entry]) -> dict[int, float]:
    """By entry id. A team has the average of those whom it would field in its listed order."""
    fielded = {entry.pk: [] if tournament.has_teams else [entry.player] for entry in entries}
    if tournament.has_teams:
        people = tournament.entries.filter(team__in=entries, status=Entry.Status.IN_TEAM)
        for person in people.with_players():
            fielded[person.team_id or 0].append(person.player)
    players = {
        entry.pk: fielded[entry.pk][: tournament.team_size] or [entry.player] for entry in entries
    }
    everybody = [player for own in players.values() for player in own]
    ratings = event_ratings(tournament.club, everybody, online=tournament.is_online)
    return {pk: fmean(ratings[player.pk] for player in own) for pk, own in players.items()}


def seeded(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """Best seed first. Equal ratings, and a random draw, go by lot."""
    if tournament.seeding == Tournament.Seeding.MANUAL:
        return entries
    by_lot = sorted(entries, key=lambda entry: draws.lot(tournament.draw_seed, str(entry)))
    if tournament.seeding == Tournament.Seeding.RANDOM:
        return by_lot
    ratings = entry_ratings(tournament, entries)
    return sorted(by_lot, key=lambda entry: -ratings[entry.pk])
