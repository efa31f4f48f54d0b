"""Situations for lessons and diagrams, and how the board widget is told of them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from games.engine import (
    BAR,
    Clock,
    Cube,
    Game,
    Move,
    Phase,
    Position,
    Roll,
    Rules,
    State,
    TimeControl,
)
from games.engine.position import CHECKERS, Side, opposite

Json = dict[str, Any]

LEARNER, OPPONENT = 0, 1
CUBELESS = Rules(0, cube=False)


def checkers(mine: dict[int, int], theirs: dict[int, int]) -> Position:
    """Both sides by the learner's point numbers, as the board shows them. The rest are off."""
    turned = {BAR if point == BAR else opposite(point): count for point, count in theirs.items()}
    return Position(_side(mine), _side(turned))


def _side(counts: dict[int, int]) -> Side:
    on_board = [counts.get(point, 0) for point in range(1, BAR + 1)]
    return (CHECKERS - sum(on_board), *on_board)


START = Position.initial()
MY_START = {24: 2, 13: 5, 8: 3, 6: 5}
THEIR_START = {opposite(point): count for point, count in MY_START.items()}


def situation(
    position: Position = START,
    dice: Roll | None = None,
    *,
    rules: Rules = CUBELESS,
    cube: Cube | None = None,
    doubled: bool = False,
    score: tuple[int, int] = (0, 0),
    crawford: bool = False,
) -> State:
    """A match in which the learner is to roll, to play `dice`, or to answer a double."""
    game = Game(
        position=position.flipped() if doubled else position,
        on_roll=OPPONENT if doubled else LEARNER,
        dice=dice,
        cube=cube or Cube(),
        crawford=crawford,
    )
    return State(
        rules,
        Clock.set_to(TimeControl(reserve=1, delay=0)),
        phase=Phase.DOUBLED if doubled else Phase.PLAY if dice else Phase.ROLL,
        score=score,
        crawford_played=rules.length - 1 in score,
        game=game,
    )


def scene(state: State) -> Json:
    """The widget's `Scene`, with what the scoreboard needs."""
    game, turn = state.game, state.game.last_turn
    cube = asdict(game.cube)
    if state.phase is Phase.DOUBLED:
        cube |= {"value": game.cube.value * 2, "offeredTo": state.to_act}
    dice: Json | None = None
    if game.dice:
        dice = {"seat": game.on_roll, "values": game.dice}
    elif turn:
        dice = {"seat": turn.seat, "values": turn.dice, "spent": True}
    return {
        "position": game.sides,
        "cube": cube if state.rules.cube else None,
        "dice": dice,
        "lastPlay": turn and {"seat": turn.seat, "moves": turn.moves},
        "score": state.score,
        "length": state.rules.length,
        "crawford": game.crawford,
    }


def notes(lit: Collection[int], way_home: int | None, moves: Sequence[Move] = ()) -> Json:
    """What the widget's `annotate` draws: lit points, a seat's direction, and arrows for moves."""
    return {
        "lit": {"seat": LEARNER, "points": list(lit)},
        "wayHome": way_home,
        "arrows": [{"seat": LEARNER, "moves": moves}],
    }
