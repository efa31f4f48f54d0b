"""Our PR beside eXtreme Gammon's, and our CPU time beside GNU Backgammon's 2-ply analysis.

    python -m benchmarks.analysis_accuracy FOLDER

FOLDER holds xg-ratings.tsv (file, left_pr, right_pr, left_decisions, right_decisions) and, under
matches/, the files that it names. The search was tuned on the first, third, fifth… of them, and
the others are held out.
"""

import argparse
import csv
import resource
from pathlib import Path
from statistics import mean

from analysis.evaluator import shared_evaluator
from analysis.performance import tallies
from analysis.review import review_match
from games.formats import read_match

from .referee import cpu_seconds, judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--no-baseline",
        action="store_true",
        help="leave GNU Backgammon out, and give the peak memory",
    )
    options = parser.parse_args()
    with (options.folder / "xg-ratings.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))

    evaluator = shared_evaluator()
    started = cpu_seconds()
    gaps, decisions, their_decisions, baseline = [], 0, 0, 0.0
    print(f"{'':20}{'PR':>7}{'XG':>7}{'decisions':>11}{'XG':>5}")
    for row in rows:
        record = read_match((options.folder / "matches" / row["file"]).read_bytes())
        # Match by match, so that a change in the machine's load falls on both alike.
        baseline += 0 if options.no_baseline else judge([record], luck=True).cpu
        sums = tallies(review_match(record, evaluator))
        for side, tally in zip(("left", "right"), sums, strict=True):
            ours, theirs, count = tally.pr or 0, float(row[f"{side}_pr"]), row[f"{side}_decisions"]
            gaps.append(ours - theirs)
            decisions, their_decisions = decisions + tally.decisions, their_decisions + int(count)
            print(f"{row['file']:20}{ours:7.2f}{theirs:7.2f}{tally.decisions:11}{count:>5}")
    name = evaluator.process.name
    evaluator.process.close()
    cpu = cpu_seconds() - started - baseline
    peaks = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    peak = sum(each.ru_maxrss for each in peaks) / 1024

    print(f"\n{name}, {len(rows)} matches, {decisions} decisions (XG: {their_decisions})")
    print("Difference from XG's PR (targets: a mean of 0.45 at most, and a bias within 0.2)")
    for label, halves in (("held out", {1}), ("tuned on", {0}), ("all", {0, 1})):
        some = [gap for index, gap in enumerate(gaps) if index // 2 % 2 in halves]
        size, bias = mean(map(abs, some)), mean(some)
        print(f"  {label}, {len(some) // 2} matches: mean {size:.2f}, bias {bias:+.2f}")
    if options.no_baseline:
        print(f"Peak memory, with the engine: {peak:.0f} MB")
    print(f"CPU: {cpu:.0f} s", flush=True)
    if not options.no_baseline:
        print(f"GNU Backgammon: {baseline:.0f} s; ratio {cpu / baseline:.2f} (target: 0.5 at most)")


if __name__ == "__main__":
    main()
