"""The server's memory after 20 views of each of the largest pages, and after many more.

python -m benchmarks.memory [--views 2000]

A result comes in after every hundredth view, so that what is kept for readers is replaced too.
"""

import argparse
import tempfile

import psutil

from tests.support.site import Site

from .slow_jobs import Secretary

EVENTS = {"round_robin": 128, "knockout": 256, "swiss": 1024}
FIRST = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--views", type=int, default=2000)
    views = parser.parse_args().views
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        secretary, server = Secretary(site), psutil.Process(site.pid)
        director = secretary.director
        print(f"{'MB':32}{f'{FIRST} views':>10}{views:>8}{'ratio':>7}")
        for format_, size in EVENTS.items():
            event = secretary.new_event(size, format=format_)
            pairings = director.post(f"{event}start/")["pairings"]
            ready = (each for each in pairings if each["status"] == "ready")
            sizes = []
            for view in range(1, views + 1):
                secretary.claimant.pages.get(f"/{event}").raise_for_status()
                if view in (FIRST, views):
                    sizes.append(server.memory_info().rss / 1e6)
                if view % 100 == 0 and (pairing := next(ready, None)):
                    director.post(f"pairings/{pairing['id']}/result/", winner=pairing["players"][0])
            label, (first, last) = f"{format_}, {size} players", sizes
            print(f"{label:32}{first:10.0f}{last:8.0f}{last / first:7.2f}", flush=True)


if __name__ == "__main__":
    main()
