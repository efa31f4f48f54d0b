"""Playing on against a bot from any position."""

from dataclasses import replace

from accounts.models import Player
from accounts.services import require_player
from analysis.evaluator import check_position
from analysis.review import stakes_of
from analysis.services import require_engine, require_fair_play
from games import services as games
from games.engine import Cube, Kind, RuleError, Rules, SetUp
from games.engine.plays import can_move
from games.formats import Diagram
from games.models import Match
from games.terms import refusal_for


def play_on(player: Player, diagram: Diagram, seat: int, bot: str, *, tutored: bool) -> Match:
    """An unrated, private match in which the player has the checkers of the diagram's `seat`."""
    require_engine()
    # A bot's reply to a position of one's own choosing is the engine's advice.
    require_fair_play(player)
    try:
        rules = _rules(diagram, seat)
    except RuleError as error:
        raise refusal_for(error) from error
    opponent = require_player(bot)
    match = games.challenge(player, opponent, rules, rated=False, private=True, tutored=tutored)
    games.act(match.pk, player, Kind.READY)
    return games.find_match(match.pk, player)


def _rules(diagram: Diagram, seat: int) -> Rules:
    """The player sits in seat 0."""
    check_position(diagram.position)
    stakes = stakes_of(diagram)
    if diagram.dice and not can_move(diagram.position, diagram.dice):
        flipped = diagram.position.flipped()
        diagram = replace(diagram, position=flipped, on_roll=1 - diagram.on_roll, dice=None)
    owner, cube = diagram.cube.owner, not stakes.cubeless
    set_up = SetUp(
        diagram.position,
        on_roll=diagram.on_roll ^ seat,
        dice=diagram.dice,
        doubled=diagram.doubled and stakes.may_double,
        cube=Cube(diagram.cube.value, None if owner is None else owner ^ seat),
        score=(diagram.score[seat], diagram.score[1 - seat]),
        crawford=diagram.crawford,
    )
    return Rules(
        diagram.length, cube, cube and diagram.jacoby, cube and diagram.beavers, set_up=set_up
    )
