"""How well each bot plays, judged by GNU Backgammon, and what the top level costs.

    python -m benchmarks.bot_strength [--decisions N] [BOT...]

Each bot plays 7-point matches against itself on seeded dice.
"""

import argparse
import random
from itertools import count

from analysis.evaluator import EngineProcess, Evaluator, shared_evaluator
from analysis.performance import Tally, tallies
from analysis.review import review_match
from bots.choosing import play_match
from bots.levels import BY_NAME, LEVELS, Level
from games.engine import CommittedDice, Rules, legal_plays
from games.formats import MatchRecord, record_of

from .referee import cpu_seconds, judge

RULES = Rules(7)


def self_play(level: Level, decisions: int) -> tuple[list[MatchRecord], float]:
    """Matches with at least that many unforced plays, and the CPU time that they took."""
    evaluator, rng = shared_evaluator(), random.Random(level.name)
    started = cpu_seconds()
    records, plays = [], 0
    for number in count():
        dice = CommittedDice(f"{level.name} {number}".encode())
        events = play_match(RULES, (level, level), dice, rng, evaluator)
        records.append(record_of(RULES, ("North", "South"), events))
        steps = [step for game in records[-1].games for step in game.steps]
        plays += sum(len(legal_plays(s.position, s.dice)) > 1 for s in steps if s.dice)
        if plays >= decisions:
            break
    evaluator.process.close()
    return records, cpu_seconds() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("bots", nargs="*", metavar="BOT", default=list(BY_NAME))
    parser.add_argument("--decisions", type=int, default=1200)
    options = parser.parse_args()
    if unknown := set(options.bots) - set(BY_NAME):
        parser.error(f"no such bot: {', '.join(unknown)}")

    gnubg = Evaluator(EngineProcess(["gnubg"]))
    for level in (BY_NAME[name] for name in options.bots):
        records, cpu = self_play(level, options.decisions)
        reviews = (reviewed for each in records for reviewed in review_match(each, gnubg))
        tally = sum(tallies(reviews), Tally())
        print(
            f"{level.name}: PR {tally.pr:.1f} over {tally.decisions} decisions "
            f"(checkers {tally.checker_pr:.1f}, cube {tally.cube_pr:.1f}; listed as {level.pr})",
            flush=True,
        )
        if level is LEVELS[-1]:
            found = judge(records, luck=False)
            each = 1000 / found.decisions
            print(
                f"  GNU Backgammon's own 2-ply analysis of {found.decisions} decisions:\n"
                f"  error rate {found.equity_lost * each:.2f} mEMG (target: 1.5 at most)\n"
                f"  CPU a decision: bot {cpu * each:.0f} ms, judge {found.cpu * each:.0f} ms; "
                f"ratio {cpu / found.cpu:.2f} (target: 3 at most)",
                flush=True,
            )


if __name__ == "__main__":
    main()
