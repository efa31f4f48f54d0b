"""How many honest and how many advised players the fair-play review marks after five matches.

    python -m benchmarks.fair_play FOLDER [--matches N]

The players are simulated. In each 7-point match a bot plays itself: honestly in one seat, and in
the other asking the engine (at 1-ply) whenever its own two best choices look close. Every second
advised player asks only half the time. Each match gets the site's analysis and is kept in FOLDER,
so a later run plays only those that are missing. A case is five matches under review and ten
other honest ones as the player's usual play, drawn at random from the matches of one strength.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from analysis.evaluator import Evaluator, Stakes, shared_evaluator
from analysis.hard_decisions import decisions_in
from analysis.honesty import Comparison, Sums
from analysis.review import GameReview, review_match
from bots.choosing import choose
from bots.levels import LEVELS, Level
from games.engine import Action, CommittedDice, Kind, Rules, State, apply, new_match
from games.formats import MatchRecord, record_of
from games.formats.packing import pack, unpack

RULES = Rules(7)
STRENGTHS = LEVELS[1:5]
ADVISER = replace(LEVELS[-1], search=LEVELS[-1].search[:1])
LOOKS_CLOSE = 0.05
CASES = 20_000


def looks_hard(state: State, level: Level, rng: random.Random, evaluator: Evaluator) -> bool:
    """To the player, who sees equities through their own noise."""
    game, stakes = state.game, Stakes.in_play(state)
    if game.dice:
        equities = [each.equity for each in evaluator.plays(game.position, game.dice, stakes, ())]
    elif stakes.may_double:
        verdict = evaluator.cube(game.position, stakes, ())
        other = 1 if state.to_act != game.on_roll else verdict.no_double
        equities = [verdict.take if other == 1 else verdict.double, other]
    else:
        return False
    seen = sorted(rng.gauss(equity, level.noise) for equity in equities)
    return len(seen) > 1 and seen[-1] - seen[-2] < LOOKS_CLOSE


def play(level: Level, number: int, evaluator: Evaluator) -> MatchRecord:
    seed = f"{level.name} {number}"
    dice, rng = CommittedDice(seed.encode()), random.Random(seed)
    asks = 0.5 if number % 2 else 1
    state, events = new_match(RULES), []
    while not state.is_over:
        if state.to_act is None:
            action = Action(Kind.READY, state.ready.index(False))
        else:
            advised = (
                state.to_act and rng.random() < asks and looks_hard(state, level, rng, evaluator)
            )
            action = choose(state, ADVISER if advised else level, rng, evaluator)
        state, happened = apply(state, action, dice)
        events += happened
    return record_of(RULES, ("Honest", "Advised"), events)


def analysed(folder: Path, level: Level, number: int) -> tuple[MatchRecord, list[GameReview]]:
    moves, reviews = (folder / f"{level.name}-{number}.{part}" for part in ("moves", "reviews"))
    if not reviews.exists():
        evaluator = shared_evaluator()
        record = play(level, number, evaluator)
        moves.write_bytes(pack(record))
        reviews.write_bytes(pack([review for __, review in review_match(record, evaluator)]))
    games = unpack(tuple[GameReview, ...], reviews.read_bytes())
    return unpack(MatchRecord, moves.read_bytes()), list(games)


def sums_of(record: MatchRecord, reviews: list[GameReview], seat: int) -> Sums:
    return Sums.of(
        [
            decision
            for game, review in zip(record.games, reviews, strict=True)
            for step, verdict in zip(game.steps, review.steps, strict=True)
            for decision in decisions_in(verdict)
            if step.seat == seat
        ]
    )


def marked(pool: list[Sums], honest: list[Sums], history: int) -> float:
    """The share of cases that is marked. Drawing with replacement keeps the pool's full spread."""
    rng = random.Random(1)
    cases = (
        Comparison.of(
            Sums.total(rng.choices(pool, k=5)), Sums.total(rng.choices(honest, k=history))
        )
        for __ in range(CASES)
    )
    return sum(case.is_marked for case in cases) / CASES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=32, help="for each strength")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    print(f"{'':28}{'matches':>8}{'PR':>6}{'hard':>6}{'marked':>8}{'with no history':>17}")
    for level in STRENGTHS:
        matches = [analysed(options.folder, level, number) for number in range(options.matches)]
        honest, advised = ([sums_of(*match, seat) for match in matches] for seat in (0, 1))
        pools = {"honest": honest, "advised": advised[::2], "half advised": advised[1::2]}
        for label, pool in pools.items():
            total = Sums.total(pool)
            print(
                f"{level.name + ', ' + label:28}{len(pool):8}{total.pr:6.1f}{total.share:6.0%}"
                f"{marked(pool, honest, 10):8.2%}{marked(pool, honest, 0):17.2%}"
            )


if __name__ == "__main__":
    main()
