"""Every legal way to play a roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .errors import RuleError
from .errors import gettext_noop as _
from .notation import Move, write_play
from .position import BAR, CHECKERS, HOME, OFF, Position, Roll, Side, opposite, rearmost


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn: its moves in a playable order, and the result with the mover still on roll."""

    moves: tuple[Move, ...]
    result: Position

    def __str__(self) -> str:
        return write_play(self.moves)


class Step(NamedTuple):
    move: Move
    die: int
    node: "Node"


@dataclass(slots=True, eq=False)
class Node:
    """A turn part played. `steps` holds only the moves that still use as many dice as possible."""

    mine: Side
    theirs: Side
    steps: list[Step]
    playable: int


def single_moves(mine: Side, theirs: Side, die: int) -> Iterator[tuple[Move, Side, Side]]:
    """Each move that one die allows, rearmost checker first, with both sides after it."""
    last = rearmost(mine)
    for start in (BAR,) if last == BAR else range(last, OFF, -1):
        if not mine[start]:
            continue
        end = start - die
        if end > OFF:
            guards = theirs[opposite(end)]
            if guards < 2:
                after = shifted(theirs, opposite(end), BAR) if guards else theirs
                yield Move(start, end, guards == 1), shifted(mine, start, end), after
        elif last <= HOME and (end == OFF or start == last):
            yield Move(start, OFF), shifted(mine, start, OFF), theirs


def shifted(side: Side, start: int, end: int) -> Side:
    counts = list(side)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def dice_to_play(dice: Roll) -> tuple[int, ...]:
    """The numbers that a roll gives, larger first."""
    if len(dice) != 2 or not all(die in range(1, 7) for die in dice):
        raise RuleError(_("A roll is two dice, each from 1 to 6."))
    high, low = max(dice), min(dice)
    return (high,) * 4 if high == low else (high, low)


# A roll is searched when it is dealt, shown and played, so the last few are worth keeping.
@lru_cache(maxsize=512)
def search(position: Position, numbers: tuple[int, ...]) -> Node:
    seen: dict[tuple[Side, Side, tuple[int, ...]], Node] = {}

    def explore(mine: Side, theirs: Side, left: tuple[int, ...]) -> Node:
        if not left or mine[OFF] == CHECKERS:
            # Dice left over by a winning play count as used.
            return Node(mine, theirs, [], len(left))
        if (mine, theirs, left) not in seen:
            choices = {left[0]: left[1:], left[-1]: left[:-1]}
            steps = [
                Step(move, die, explore(after, others, rest))
                for die, rest in choices.items()
                for move, after, others in single_moves(mine, theirs, die)
            ]
            most = max((step.node.playable + 1 for step in steps), default=0)
            steps = [step for step in steps if step.node.playable + 1 == most]
            seen[mine, theirs, left] = Node(mine, theirs, steps, most)
        return seen[mine, theirs, left]

    root = explore(position.mine, position.theirs, numbers)
    # `explore` refers to itself, and would hold every discarded node until a garbage collection.
    seen.clear()
    if root.playable == 1:
        root.steps = [step for step in root.steps if step.die == root.steps[0].die]
    return root


def can_move(position: Position, dice: Roll) -> bool:
    return any(any(single_moves(position.mine, position.theirs, die)) for die in set(dice))


def outcomes(position: Position, dice: Roll) -> dict[tuple[Side, Side], tuple[Move, ...]]:
    """Each distinct legal result, with one way to reach it."""
    found: dict[tuple[Side, Side], tuple[Move, ...]] = {}
    visited: set[Node] = set()

    def walk(node: Node, moves: tuple[Move, ...]) -> None:
        visited.add(node)
        if moves and not node.steps:
            found.setdefault((node.mine, node.theirs), moves)
        for step in node.steps:
            if step.node not in visited:
                walk(step.node, (*moves, step.move))

    walk(search(position, dice_to_play(dice)), ())
    return found


def legal_plays(position: Position, dice: Roll) -> list[Play]:
    """One play for each distinct result; none if no checker can move."""
    return [Play(moves, Position(*sides)) for sides, moves in outcomes(position, dice).items()]


def play_graph(position: Position, dice: Roll) -> list[list[list[int]]]:
    """The legal partial plays, for a board that knows no rules.

    A node is a list of edges `[start, end, die, hit, next node]`. Node 0 is the start, every path
    can be completed, and all complete plays share one node without edges.
    """
    root = search(position, dice_to_play(dice))
    order = [root]
    numbers: dict[Node | None, int] = {root: 0}
    graph = []
    for node in order:
        edges = []
        for move, die, target in node.steps:
            key = target if target.steps else None
            if key not in numbers:
                numbers[key] = len(order)
                order.append(target)
            edges.append([move.start, move.end, die, int(move.hit), numbers[key]])
        graph.append(edges)
    return graph
