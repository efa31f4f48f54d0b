"""Every legal way to play a roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .errors import RuleError
from .errors import gettext_noop as _
from .moves import EVERYWHERE, Packed, borne_off, pack, single_moves, unpack
from .notation import Move, write_play
from .position import CHECKERS, Position, Roll, Side


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn: its moves in a playable order, and the result with the mover still on roll."""

    moves: tuple[Move, ...]
    result: Position

    def __str__(self) -> str:
        return write_play(self.moves)


# A move, its die, the checkers after it, and the steps that can follow, if any can.
Step = tuple[Move, int, Packed, "list[Step]"]
_NO_STEPS: list[Step] = []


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


def search(
    position: Position, numbers: tuple[int, ...], starts: Sequence[int] = EVERYWHERE
) -> tuple[int, list[Step]]:
    """How many dice can be played, and the first steps of the plays that use so many.

    Plays with a move from outside `starts`, which run from the rear, may be left out.
    """
    playable, steps = _explore(pack(position.mine, position.theirs), numbers, starts, {})
    if playable < len(numbers) and starts is not EVERYWHERE:
        # Only the whole board can show that no play uses more dice.
        return search(position, numbers)
    if playable == 1:
        steps = [step for step in steps if step[1] == steps[0][1]]
    return playable, steps


def _explore(
    packed: Packed,
    left: tuple[int, ...],
    starts: Sequence[int],
    seen: dict[tuple[Packed, tuple[int, ...]], tuple[int, list[Step]]],
) -> tuple[int, list[Step]]:
    if borne_off(packed) == CHECKERS:
        # Dice left over by a winning play count as used.
        return len(left), _NO_STEPS
    if len(left) == 1:
        [die] = left
        steps = [(move, die, after, _NO_STEPS) for move, after in single_moves(packed, die, starts)]
        return min(len(steps), 1), steps
    most, steps = 0, []
    for die, rest in choices(left):
        for move, after in single_moves(packed, die, starts):
            if (after, rest) not in seen:
                seen[after, rest] = _explore(after, rest, starts, seen)
            more, following = seen[after, rest]
            if more >= most:
                most, steps = more + 1, []
            if more + 1 == most:
                steps.append((move, die, after, following))
    return most, steps


def choices(left: tuple[int, ...]) -> Iterable[tuple[int, tuple[int, ...]]]:
    """Each number that can be played next, with those that it leaves."""
    return {left[0]: left[1:], left[-1]: left[:-1]}.items()


def can_move(position: Position, dice: Roll) -> bool:
    packed = pack(position.mine, position.theirs)
    return any(single_moves(packed, die) for die in dice)


def outcomes(
    position: Position, dice: Roll, starts: Sequence[int] = EVERYWHERE
) -> dict[Packed, tuple[Move, ...]]:
    """Each distinct legal result, with one way to reach it."""
    found: dict[Packed, tuple[Move, ...]] = {}
    _walk(search(position, dice_to_play(dice), starts)[1], (), set(), found)
    return found


def _walk(
    steps: list[Step],
    moves: tuple[Move, ...],
    visited: set[int],
    found: dict[Packed, tuple[Move, ...]],
) -> None:
    visited.add(id(steps))
    for move, __, after, following in steps:
        if not following:
            if after not in found:
                found[after] = (*moves, move)
        elif id(following) not in visited:
            _walk(following, (*moves, move), visited, found)


def legal_plays(position: Position, dice: Roll) -> list[Play]:
    """One play for each distinct result; none if no checker can move."""
    results = outcomes(position, dice).items()
    return [Play(moves, Position(*unpack(after))) for after, moves in results]


def play_graph(position: Position, dice: Roll) -> list[list[list[int]]]:
    """The legal partial plays, for a board that knows no rules.

    A node is a list of edges `[start, end, die, hit, next node]`. Node 0 is the start, every path
    can be completed, and all complete plays share one node without edges.
    """
    order = [search(position, dice_to_play(dice))[1]]
    numbers: dict[int, int] = {}
    graph = []
    for steps in order:
        edges = []
        for (start, end, hit), die, __, following in steps:
            key = id(following) if following else 0
            if key not in numbers:
                numbers[key] = len(order)
                order.append(following)
            edges.append([start, end, die, 1 if hit else 0, numbers[key]])
        graph.append(edges)
    return graph
