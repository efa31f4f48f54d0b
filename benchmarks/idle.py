"""The CPU that a site uses while nobody is on it, beside that of another checkout.

    python -m benchmarks.idle [--baseline FOLDER] [--seconds 60]

Each site is measured empty, and then with a correspondence match in progress, whose clock the site
has to watch. The sites run at the same time, on SQLite.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.site import ROOT, Site

from .load import cpu_of, family

SETTLE_SECONDS = 12


def start_a_correspondence_match(site: Site) -> None:
    players = site.person(), site.person()
    state = players[0].challenge(players[1], clock={"reserve": 0, "delay": 24 * 3600})
    for player in players:
        player.act(state, "ready")


def percent_of_a_core(sites: list[Site], seconds: float) -> list[float]:
    time.sleep(SETTLE_SECONDS)
    families = [family(site.process.pid) for site in sites if site.process]
    before = [cpu_of(processes) for processes in families]
    time.sleep(seconds)
    return [
        100 * (cpu_of(each) - was) / seconds for each, was in zip(families, before, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--baseline", type=Path, help="a checkout of an earlier commit")
    parser.add_argument("--seconds", type=float, default=60, help="for each figure")
    options = parser.parse_args()
    checkouts = {"this": ROOT} | ({"baseline": options.baseline} if options.baseline else {})
    with ExitStack() as stack:
        sites = []
        for checkout in checkouts.values():
            site = Site(stack.enter_context(tempfile.TemporaryDirectory()), cwd=checkout)
            site.skips_migrating = False
            sites.append(stack.enter_context(site))
        empty = percent_of_a_core(sites, options.seconds)
        for site in sites:
            start_a_correspondence_match(site)
        with_a_match = percent_of_a_core(sites, options.seconds)
    print("% of a core    empty  with a match")
    for name, first, second in zip(checkouts, empty, with_a_match, strict=True):
        print(f"{name:12}{first:8.2f}{second:14.2f}")


if __name__ == "__main__":
    main()
