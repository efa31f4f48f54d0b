"""Positions and matches in a line."""

from dataclasses import replace

from games.engine import (
    Action,
    Cube,
    Kind,
    Level,
    Phase,
    Position,
    Rules,
    ScriptedDice,
    apply,
    new_match,
)

# After each opening 2-1 seat 0 is on roll.
DICE = ScriptedDice([(2, 1)] * 100)


def position(mine, theirs=None):
    """Each side as {point: checkers} from its own seat. Checkers that are left out are off."""

    def side(points):
        return tuple(
            points.get(point, 0) if point else 15 - sum(points.values()) for point in range(26)
        )

    return Position(side(mine), side(theirs or {1: 2}))


def do(state, seat, kind, now=0.0, dice=DICE, **more):
    return apply(state, Action(Kind(kind), seat, **more), dice, now)[0]


def started(length=5, **rules):
    """A match at its opening roll, with seat 0 to play 2-1."""
    return do(do(new_match(Rules(length, **rules)), 0, "ready"), 1, "ready")


def to_roll(length=5, score=(0, 0), seat=0, cube_at=(1, None), board=None, **rules):
    """A match in the middle of a game, with `seat` about to roll."""
    state = started(length, **rules)
    board = board or state.game.position
    game = replace(
        state.game, position=board, on_roll=seat, dice=None, cube=Cube(*cube_at), turns=9
    )
    return replace(
        state, phase=Phase.ROLL, score=score, game=game, clock=state.clock.handed_to(seat, 0)
    )


def bear_off_last(theirs, seat=0, **match):
    """The match after `seat` takes a last checker off against these."""
    state = to_roll(board=position({1: 1}, theirs), seat=seat, **match)
    return do(do(state, seat, "roll"), seat, "play", play="1/off")


def win_game(state, winner, now=0.0):
    """Have the other player resign a single game, playing a turn first if it is not theirs."""
    if state.to_act == winner:
        state = do(state, winner, "play", now, play="13/10")
    state = do(state, 1 - winner, "offer_resignation", now, level=Level.SINGLE)
    return do(state, winner, "accept_resignation", now)
