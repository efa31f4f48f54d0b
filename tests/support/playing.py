"""Making and playing matches through the services."""

import random

from games import services
from games.engine import Kind, Rules, legal_plays
from games.models import Match


def reloaded(match):
    return Match.objects.get(pk=match.pk)


def start_match(first, second, rules=None, **options):
    """A match in which both players are ready, so that the opening roll is on the board."""
    options.setdefault("rated", rules is None or rules.length > 0)
    match = services.create_match([first, second], rules or Rules(1), **options)
    for player in (first, second):
        if not player.is_bot:
            services.act(match.id, player, Kind.READY)
    return reloaded(match)


def take_turn(match, rng=random):
    """Have whoever is to act roll, or play at random. Gives the match as it then is."""
    match = reloaded(match)
    state = match.state
    if state.game.dice:
        play = str(rng.choice(legal_plays(state.game.position, state.game.dice)))
        services.act(match.id, match.to_act, Kind.PLAY, state.decision, play=play)
    else:
        services.act(match.id, match.to_act, Kind.ROLL, state.decision)
    return reloaded(match)


def play_out(match, seed=0):
    rng = random.Random(seed)
    while not match.is_over:
        match = take_turn(match, rng)
    return match


def win(winner, loser, length=1, **options):
    """A finished, rated match that the loser resigned."""
    match = start_match(winner, loser, Rules(length), **options)
    services.act(match.id, loser, Kind.RESIGN)
    return reloaded(match)
