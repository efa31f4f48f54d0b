"""GNU Backgammon's own 2-ply analysis, as the judge and the baseline of the engine's benchmarks."""

import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from analysis.evaluator import find_gnubg
from games.formats import MatchRecord, write_mat

# Its "world class" setting: 2-ply on the best 8 plays within 0.16, with the pruning nets.
SETTINGS = """
set threads 1
set jacoby off
set analysis chequerplay evaluation plies 2
set analysis cubedecision evaluation plies 2
set analysis movefilter 2 0 0 8 0.16
set analysis movefilter 2 1 -1 0 0
"""


@dataclass(frozen=True)
class Judgement:
    """Summed over both players. Its decisions are unforced plays and close cube decisions."""

    equity_lost: float
    decisions: int
    cpu: float


def cpu_seconds() -> float:
    """Used so far by this process and by its children that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def judge(records: list[MatchRecord], *, luck: bool) -> Judgement:
    gnubg = find_gnubg() or sys.exit("This benchmark needs GNU Backgammon (gnubg).")
    with tempfile.TemporaryDirectory() as folder:
        script = f"{SETTINGS}set analysis luck {'on' if luck else 'off'}\nset confirm new off\n"
        for number, record in enumerate(records):
            path = Path(folder, f"{number}.mat")
            path.write_text(write_mat(record))
            script += f'import mat "{path}"\nanalyse match\nshow statistics match\n'
        before = cpu_seconds()
        output = subprocess.run(
            [gnubg, "--tty", "--quiet", "--no-rc", "--lang=C"],
            input=script,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        cpu = cpu_seconds() - before
    totals = re.findall(r"Overall statistics\s+Error total EMG \(\w+\)(.*)", output)
    if len(totals) != len(records):
        sys.exit(f"GNU Backgammon analysed {len(totals)} of {len(records)} matches:\n{output}")
    lost = sum(float(loss) for line in totals for loss in re.findall(r"([\d.]+) +\(", line))
    counts = re.findall(r"(?:Unforced moves|Close or actual cube decisions) +(\d+) +(\d+)", output)
    return Judgement(lost, sum(int(count) for pair in counts for count in pair), cpu)
