import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from analysis.evaluator import EngineError, ImpossiblePosition, shared_evaluator
from analysis.performance import Tally, tallies
from analysis.presenting import tallies_json
from analysis.review import SEARCH, review_match
from common.commands import SiteCommand
from common.translating import translated
from games.formats import MAX_FILE_BYTES, MatchFileError, MatchRecord, read_match


class Command(SiteCommand):
    help = "Analyse a match file and give each player's PR and luck, without storing anything."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            with path.open("rb") as file:
                record = read_match(file.read(MAX_FILE_BYTES + 1))
            sums, engine = _analyse(record)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from error
        except (MatchFileError, ImpossiblePosition, EngineError) as error:
            raise CommandError(f"{path}: {translated(error)}") from error
        if options["json"]:
            found = {"players": record.players, **tallies_json(sums), "length": record.length}
            found |= {"score": record.score, "warnings": list(map(translated, record.warnings))}
            self.stdout.write(json.dumps({**found, "engine": engine, "depth": len(SEARCH)}))
        else:
            self._show(record, sums, engine)

    def _show(self, record: MatchRecord, sums: list[Tally], engine: str) -> None:
        width = max(map(len, record.players))
        heads = ("PR", "checkers", "cube", "errors", "blunders", "luck")
        self.stdout.write(" " * width + "".join(f"{head:>10}" for head in heads))
        for name, tally in zip(record.players, sums, strict=True):
            rates = (tally.pr, tally.checker_pr, tally.cube_pr)
            cells = ["-" if rate is None else f"{rate:.2f}" for rate in rates]
            luck = f"{tally.luck:+.1%}" if record.length else f"{tally.luck:+.2f}"
            cells += [str(tally.errors), str(tally.blunders), luck]
            self.stdout.write(name.ljust(width) + "".join(f"{cell:>10}" for cell in cells))
        self.stdout.write(
            "\n".join([f"{engine}, up to {len(SEARCH)}-ply.", *map(translated, record.warnings)])
        )


def _analyse(record: MatchRecord) -> tuple[list[Tally], str]:
    evaluator = shared_evaluator()
    total = sum(len(game.steps) for game in record.games)
    try:
        with tqdm(total=total, unit="turn", disable=None, leave=False) as progress:
            sums = tallies(review_match(record, evaluator, progress.update))
        return list(sums), evaluator.process.name
    finally:
        evaluator.process.close()
