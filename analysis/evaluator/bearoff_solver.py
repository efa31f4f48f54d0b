"""Exact equities of a short bear-off, with the cube, by working back from the last checker.

It is run by its path, as a program of its own, because it can take some seconds. It reads one JSON
question and writes one answer, and imports nothing from the project.

A question has the two players' checkers on points 1 to 6, the player on roll first, and a list of
ways in which the cube can stand. Each of those is `[win, lose, ours, theirs]`: what the game is
worth to the first player if they win and lose it, and the index that a double of theirs or of the
opponent's leads to, or null. The answer is the equity of not doubling now, for each.
"""

import json
import os
import sys
from functools import cache
from typing import Any

import numpy as np

Home = tuple[int, ...]

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
WEIGHTS = np.array([(1 if high == low else 2) / 36 for high, low in ROLLS], np.float32)


@cache
def after_die(home: Home, die: int) -> frozenset[Home]:
    """Without contact, a die can always be played until the last checker is off."""
    points = [point for point, count in enumerate(home, 1) if count]
    return frozenset(
        tuple(count - (at == point) + (at == point - die) for at, count in enumerate(home, 1))
        for point in points
        if point >= die or point == points[-1]
    ) or frozenset([home])


def after_roll(home: Home, high: int, low: int) -> set[Home]:
    results: set[Home] = set()
    for dice in [[high] * 4] if high == low else [[high, low], [low, high]]:
        reached = {home}
        for die in dice:
            reached = {after for each in reached for after in after_die(each, die)}
        results |= reached
    return results


def moves_from(home: Home) -> list[list[list[int]]]:
    """For each position that can follow, fewest pips first, where each roll can lead."""
    found: dict[Home, list[set[Home]]] = {}
    waiting = [home]
    while waiting:
        if (each := waiting.pop()) not in found:
            found[each] = [after_roll(each, *roll) for roll in ROLLS]
            waiting += set().union(*found[each])
    ordered = sorted(found, key=lambda each: sum(at * count for at, count in enumerate(each, 1)))
    index = {each: place for place, each in enumerate(ordered)}
    return [[[index[after] for after in roll] for roll in found[each]] for each in ordered]


def solve(mine: Home, theirs: Home, cubes: list[list[Any]]) -> list[float]:
    our_moves, their_moves = moves_from(mine), moves_from(theirs)
    win, lose = (np.array([[cube[column]] for cube in cubes], np.float32) for column in (0, 1))
    # All their plays in a row, and where those of each position and roll start.
    their_rolls = [roll for each in their_moves for roll in each]
    replies = np.concatenate(their_rolls)
    reply_starts = np.cumsum([0, *map(len, their_rolls[:-1])])
    # By our position, the cube and their position, with the opponent on roll.
    waiting = np.empty((len(our_moves), len(cubes), len(their_moves)), np.float32)
    waiting[0] = win
    for ours, rolls in enumerate(our_moves[1:], 1):
        no_double = np.stack([waiting[roll].max(0) for roll in rolls], -1) @ WEIGHTS
        on_roll = no_double.copy()
        for at, (__, __, taken, __) in enumerate(cubes):
            if taken is not None:
                on_roll[at] = np.maximum(no_double[at], np.minimum(no_double[taken], win[at]))
        on_roll[:, :1] = lose
        best = np.minimum.reduceat(on_roll[:, replies], reply_starts, axis=1)
        waiting[ours] = rolled = best.reshape(len(cubes), -1, len(ROLLS)) @ WEIGHTS
        for at, (__, __, __, taken) in enumerate(cubes):
            if taken is not None:
                waiting[ours, at] = np.minimum(rolled[at], np.maximum(rolled[taken], lose[at]))
    return [float(equity) for equity in no_double[:, -1]]


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    first, second, ways = json.load(sys.stdin)
    print(json.dumps(solve(tuple(first), tuple(second), ways)))
