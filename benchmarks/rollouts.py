"""Our rollouts beside exact values in bear-offs, and beside GNU Backgammon's with contact.

    python -m benchmarks.rollouts [--trials N] [short] [long] [contact]

Every position is a cube decision without Jacoby, drawn with a fixed seed. `short` compares the
bear-offs that we solve with GNU Backgammon's two-sided database. `long` plays out bear-offs that
are just too large for the site to solve, and solves them all the same. `contact` takes ten
positions from a bot's games, every second one at a match score.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from math import hypot

from analysis import deepening
from analysis.evaluator import EngineProcess, Evaluator, Stakes, rollouts
from analysis.evaluator.rollouts import Sample
from bots.choosing import play_match
from bots.levels import LEVELS
from games.engine import CommittedDice, Position, Rules
from games.formats import Diagram, record_of

OURS, GNUBG = Evaluator(EngineProcess(["sage"])), Evaluator(EngineProcess(["gnubg"]))
Pairs = Iterator[tuple[Diagram, Sample, Sample]]


def rolled_out(evaluator: Evaluator, diagram: Diagram, trials: int) -> Sample:
    inquiry = deepening.begin(evaluator, diagram, deepening.Level.ROLLOUT, trials, [])
    while not inquiry.is_done:
        inquiry = deepening.advance(evaluator, diagram, inquiry)
    return deepening.verdict_on(inquiry.lines[0])


def bear_offs(sizes: list[int], solvable: bool) -> Iterator[Diagram]:
    """Undecided ones, with so many checkers a side."""
    rng = random.Random(1)

    def side(checkers: int) -> tuple[int, ...]:
        points = rng.choices(range(1, 7), k=checkers)
        return (15 - checkers, *map(points.count, range(1, 26)))

    for size in sizes:
        while True:
            position = Position(side(size), side(size))
            wins = OURS.value(position, Stakes()).chances.win
            if 0.5 < wins < 0.8 and rollouts.is_solvable(position) is solvable:
                yield Diagram(position)
                break


def short(trials: int) -> Pairs:
    for diagram in bear_offs([2, 3, 3, 4, 4, 5, 5, 5, 6, 6], solvable=True):
        known = GNUBG.cube(diagram.position, Stakes(), ())
        yield diagram, rolled_out(OURS, diagram, trials), Sample((), known.no_double, 0, known.take)


def long(trials: int) -> Pairs:
    for diagram in bear_offs([7, 7, 7, 8, 8, 8], solvable=False):
        yield diagram, rolled_out(OURS, diagram, trials), rollouts.solve(diagram.position, Stakes())


def contact(trials: int) -> Pairs:
    rules, rng = Rules(1), random.Random(1)
    found = seed = 0
    while found < 10:
        dice = CommittedDice(f"contact {(seed := seed + 1)}".encode())
        events = play_match(rules, (LEVELS[4], LEVELS[4]), dice, rng, OURS)
        for step in record_of(rules, ("", ""), events).games[0].steps[8 + 2 * found :]:
            if (
                not step.position.is_race
                and 0.6 < OURS.value(step.position, Stakes())[0].win < 0.75
            ):
                diagram = Diagram(step.position)
                diagram = replace(diagram, length=7, score=(3, 2)) if found % 2 else diagram
                yield diagram, rolled_out(OURS, diagram, trials), rolled_out(GNUBG, diagram, trials)
                found += 1
                break


def main() -> None:
    parts = {"short": short, "long": long, "contact": contact}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--trials", type=int, default=216)
    options = parser.parse_args()
    for name in options.parts:
        gaps = []
        for diagram, ours, theirs in parts[name](options.trials):
            print(diagram.xgid, end="")
            for label, mine, other, errors in (
                ("no double", ours.equity, theirs.equity, (ours.error, theirs.error)),
                ("take", ours.take or 0, theirs.take or 0, (ours.take_error, theirs.take_error)),
            ):
                print(
                    f"  {label} {mine:+.4f} ±{errors[0]:.3f}, {other:+.4f} ±{errors[1]:.3f}", end=""
                )
                gaps.append((abs(mine - other), hypot(*errors)))
            print(flush=True)
        within = [sum(gap <= times * error for gap, error in gaps) for times in (1, 2, 3)]
        print(f"{name}: of {len(gaps)} equities the largest gap is {max(gaps)[0]:.4f}")
        if name != "short":
            print("  within one, two and three standard errors: {}, {}, {}".format(*within))


if __name__ == "__main__":
    main()
