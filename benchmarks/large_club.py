"""How a club's imports and pages grow with its results, while ten matches are being played.

python -m benchmarks.large_club [--import-only] [ROWS ...]

Each size has a site of its own, and the smallest is the baseline. The sheet goes through the
pages, as a secretary's would. Memory is how far the server's peak rose over that at the start.
"""

import argparse
import re
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from tests.support.services import wait_for
from tests.support.site import Site

from .slow_jobs import PATIENCE, Job, Secretary, quiet, results
from .slow_work import measure


class LargeClub:
    def __init__(self, site: Site, rows: int) -> None:
        self.site, self.rows = site, rows
        self.sheet = b64encode(results(rows, date(2005, 1, 1)).encode()).decode()
        self.path, self.at_first = "", 0.0

    def jobs(self) -> dict[str, Callable[[Secretary], Job]]:
        return {
            "quiet": quiet,
            "preview": self.preview,
            "import": self.store,
            "preview of the same again": self.preview,
            **{f"page {name}": partial(self.page, name) for name in ("ratings/", "honours/")},
            "a friendly": self.friendly,
            "correcting the oldest result": self.correct,
            "undo": self.undo,
        }

    def peak(self) -> float:
        """In MB. Only Linux keeps this figure."""
        assert self.site.process
        status = Path(f"/proc/{self.site.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def send(self, secretary: Secretary, **fields: str) -> Any:
        return secretary.director.submit(f"/{self.path}import/results/", file=self.sheet, **fields)

    def preview(self, secretary: Secretary) -> Job:
        if not self.path:
            self.path, self.at_first = f"clubs/{secretary.new_club()}/", self.peak()
        yield
        assert "Row by row" in self.send(secretary).text

    def store(self, secretary: Secretary) -> Job:
        yield
        progress = self.send(secretary, store="1").headers["Location"]
        _wait_for_words(secretary, progress, f"{self.rows:,} results were added")
        print(f"Memory, up to the end of the import: {self.peak() - self.at_first:.0f} MB")

    def page(self, name: str, secretary: Secretary) -> Job:
        yield
        secretary.director.pages.get(f"/{self.path}{name}").raise_for_status()

    def friendly(self, secretary: Secretary) -> Job:
        yield
        secretary.director.post(f"{self.path}results/", winner="Guest 1", loser="Guest 2", length=5)

    def correct(self, secretary: Secretary) -> Job:
        director = secretary.director
        oldest = director.get(f"{self.path}results/?page={self.rows // 100}")["results"][-1]
        yield
        body = {"winner": oldest["loser"], "reason": "Wrong way round", "confirm": True}
        director.post(f"results/{oldest['id']}/correct/", **body)
        _wait_for_words(secretary, f"/results/{oldest['id']}/", "→")

    def undo(self, secretary: Secretary) -> Job:
        batch = secretary.director.get(f"{self.path}batches/")["results"][0]["id"]
        yield
        secretary.director.post(f"batches/{batch}/undo/", confirm=True)
        print(f"Memory, over all: {self.peak() - self.at_first:.0f} MB")


def _wait_for_words(secretary: Secretary, path: str, words: str) -> None:
    def shown() -> bool:
        time.sleep(0.5)
        return words in secretary.director.pages.get(path).text

    wait_for(shown, PATIENCE, words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rows", nargs="*", type=int, default=[5000, 50_000])
    parser.add_argument("--import-only", action="store_true")
    options = parser.parse_args()
    for rows in options.rows:
        with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
            print(f"{rows:,} results")
            jobs = LargeClub(site, rows).jobs()
            wanted = ("preview", "import") if options.import_only else jobs
            measure(site, {name: jobs[name] for name in wanted})


if __name__ == "__main__":
    main()
