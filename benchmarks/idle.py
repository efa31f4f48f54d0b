"""The CPU that a site uses while nobody is on it, beside that of an earlier commit.

    python -m benchmarks.idle [--against COMMIT] [--seconds 60]

Each site is measured empty, and then with a correspondence match in progress, whose clock the site
has to watch. The sites run at the same time, on SQLite.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack

from tests.support.site import ROOT, Site

from .commits import code_at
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
    parser.add_argument("--against", metavar="COMMIT", help="measure it too")
    parser.add_argument("--seconds", type=float, default=60, help="for each figure")
    options = parser.parse_args()
    with ExitStack() as stack:
        checkouts, sites = {"this": ROOT}, []
        if options.against:
            checkouts[options.against] = stack.enter_context(code_at(options.against))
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
