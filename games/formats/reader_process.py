"""Reading files in a process of their own, under a cap on memory and time.

Replaying a match is pure Python, which in the site's own process would hold up live play.
"""

import contextlib
import io
import os
import pickle
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from common.messages import message as _
from common.messages import message_of

from .draft import MatchFileError
from .identity import Moves
from .packing import pack
from .reading import read_match
from .record import MatchRecord

MEMORY_CAP = 512 * 2**20
SECONDS_A_FILE = 60


@dataclass(frozen=True, slots=True)
class ParsedMatch:
    """`outline` is the record with only the last step of each game; `packed` is all of it."""

    outline: MatchRecord
    packed: bytes
    moves: Moves
    starter: int | None

    @classmethod
    def of(cls, record: MatchRecord) -> "ParsedMatch":
        games = tuple(replace(game, steps=game.steps[-1:]) for game in record.games)
        return cls(replace(record, games=games), pack(record), Moves.of(record), record.starter)


def read_in_child_process(files: list[bytes]) -> list[ParsedMatch | str]:
    """For each file its match, or the reason why there is none."""
    answers: list[ParsedMatch | str] = []
    while len(answers) < len(files):
        waiting = files[len(answers) :]
        # A file is blamed only if it had the whole allowance to itself.
        answers += _ask(waiting) or [_("The file takes too much time or memory to read.")]
    return answers


def _ask(files: list[bytes]) -> list[ParsedMatch | str]:
    try:
        output = subprocess.run(
            [sys.executable, "-c", f"import {__name__} as module; module.serve()"],
            input=pickle.dumps(files),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            timeout=SECONDS_A_FILE,
            process_group=0,
        ).stdout
    except subprocess.TimeoutExpired as expired:
        output = expired.stdout or b""
    stream = io.BytesIO(output)
    answers = []
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            answers.append(pickle.load(stream))
    return answers


def serve() -> None:
    if sys.platform == "linux":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    for data in pickle.load(sys.stdin.buffer):
        answer: ParsedMatch | str
        try:
            answer = ParsedMatch.of(read_match(data))
        except MatchFileError as error:
            answer = message_of(error)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.flush()
