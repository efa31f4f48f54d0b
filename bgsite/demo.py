"""A demo club. Its members are stand-ins, and a bot really makes each of their moves."""

import random
from collections.abc import Iterator

from accounts import services as accounts
from accounts.models import Player
from bots.choosing import choose
from bots.levels import LEVELS
from clubs import services as clubs
from clubs.models import Club
from games import services as games
from games.engine import Kind, Rules
from games.models import Match
from ratings.services import pull_results
from tournaments import services as tournaments

CLUB = "Demo Club"
# Each member, and the level that plays for them. The top level is left out for being slow.
MEMBERS = {
    "demo-amber": LEVELS[4],
    "demo-birch": LEVELS[3],
    "demo-cedar": LEVELS[3],
    "demo-hazel": LEVELS[2],
    "demo-maple": LEVELS[1],
    "demo-rowan": LEVELS[0],
}


def existing_club() -> Club | None:
    return Club.objects.filter(name=CLUB, memberships__player__key=next(iter(MEMBERS))).first()


def build(friendlies: int, length: int) -> Iterator[Match]:
    """Make the club and its history, giving each match as it ends."""
    members = [accounts.sign_up(name) for name in MEMBERS]
    director = members[0]
    club = clubs.create_club(director, CLUB, "An example. Bots played every move of its matches.")
    for member in members[1:]:
        clubs.join(club, member)
    for __ in range(friendlies):
        yield _play(games.create_match(random.sample(members, 2), Rules(length), rated=True))

    terms = {"match_length": length, "clock": "none"}
    cup = tournaments.create_tournament(director, club, name="Demo Cup", **terms)
    for member in members:
        tournaments.enter(member, cup)
    tournaments.start(director, cup)
    while not cup.is_finished:
        for match in Match.objects.filter(leg__pairing__tournament=cup, result=None):
            yield _play(match)
        tournaments.advance(cup)
    pull_results()


def _play(match: Match) -> Match:
    players: list[Player] = match.players
    for player in players:
        games.act(match.id, player, Kind.READY)
    while not (match := games.find_match(match.id, players[0])).is_over:
        state = match.state
        player = players[state.to_act or 0]
        action = choose(state, MEMBERS[player.name])
        games.act(match.id, player, action.kind, state.decision, play=action.play)
    return match
