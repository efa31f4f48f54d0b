"""GNU Backgammon as a referee of what we write."""

import re
import subprocess

import pytest

from analysis.evaluator import find_gnubg
from games.formats import write_mat, write_sgf

WRITERS = {"mat": write_mat, "sgf": write_sgf}


def gnubg_reads(records, suffix, folder):
    """For each match, GNU Backgammon's score, and whatever else it had to say.

    It also saves each again, as `saved-0.mat`, `saved-0.sgf` and so on.
    """
    if not (gnubg := find_gnubg()):
        pytest.skip("GNU Backgammon is not installed.")
    script = "set confirm new off\nset confirm save off\nset display off\nshow version\n"
    for number, record in enumerate(records):
        path = folder / f"{number}.{suffix}"
        path.write_text(WRITERS[suffix](record))
        load = "import mat" if suffix == "mat" else "load match"
        script += f'show seed\n{load} "{path}"\nshow score\n'
        script += f'save match "{folder}/saved-{number}.sgf"\n'
        script += f'export match mat "{folder}/saved-{number}.mat"\n'
    output = subprocess.run(
        [gnubg, "--tty", "--quiet", "--no-rc", "--lang=C"],
        input=script,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    ).stdout
    board = re.compile(r" GNU Backgammon|\s+Match ID| \+1[23]-|[ v^]\||The score|$")
    for answer in re.split(r"The current seed is \d+", output)[-len(records) :]:
        score = re.search(r"is: \w+ (\d+), \w+ (\d+)", answer)
        assert score, answer
        remarks = [line for line in answer.splitlines() if not board.match(line)]
        yield (int(score[1]), int(score[2])), remarks
