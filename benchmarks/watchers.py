"""What a result costs the site, by the size of its event and by how many watch it.

python -m benchmarks.watchers

The cost is the server's CPU, from the request until every open page is up to date.
"""

import tempfile
import time
from contextlib import suppress
from statistics import mean
from threading import Thread

import psutil
from websockets.exceptions import ConnectionClosed

from tests.support.site import Person, Site
from tests.support.watching import Page

from .slow_jobs import Secretary, names

RESULTS = 8
SIZES = {
    "knockout": (16, 256),
    "consolation": (16, 256),
    "round_robin": (16, 256),
    "swiss": (32, 1024),
}
WATCHERS = 200


def keep_up(page: Page, person: Person) -> None:
    """As a browser does: shared parts come over the socket, and a personal one is fetched."""
    with suppress(ConnectionClosed):
        while True:
            if (message := page.next(None)).get("type") == "changed":
                person.pages.get(
                    page.sources[message.get("part", message["topic"])]
                ).raise_for_status()


def cpu_at_rest(server: psutil.Process) -> float:
    while True:
        before = sum(server.cpu_times()[:2])
        time.sleep(0.5)
        if (now := sum(server.cpu_times()[:2])) - before < 0.015:
            return now


class Event:
    """One that has started. Those who watch it are entrants, spread through the draw."""

    def __init__(self, secretary: Secretary, format_: str, size: int, watchers: list[Person]):
        self.director, self.server = secretary.director, psutil.Process(secretary.site.pid)
        path = secretary.new_event(0, format=format_, seeding="random")
        for person in watchers:
            self.director.post(f"{path}entries/", player=person.name)
        secretary.store(f"{path}entries/import/", names(size - len(watchers)))
        pairings = self.director.post(f"{path}start/")["pairings"]
        self.ready = (each for each in pairings if each["status"] == "ready")
        self.pages = [Page(secretary.site, person, f"/{path}") for person in watchers]
        for page, person in zip(self.pages, watchers, strict=True):
            Thread(target=keep_up, args=(page, person), daemon=True).start()

    def result_ms(self) -> float:
        pairing, began = next(self.ready), cpu_at_rest(self.server)
        self.director.post(f"pairings/{pairing['id']}/result/", winner=pairing["players"][0])
        return 1000 * (cpu_at_rest(self.server) - began)


def compare(label: str, *events: Event) -> None:
    """In turns, so that a change in the machine's speed falls on both alike."""
    rounds = [[event.result_ms() for event in events] for __ in range(RESULTS)]
    few, many = map(mean, zip(*rounds, strict=True))
    print(f"{label:48}{few:8.0f}{many:8.0f}{many / few:7.2f}", flush=True)
    for page in (page for event in events for page in event.pages):
        page.socket.connection.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        secretary = Secretary(site)
        print(f"{'CPU ms for a result':48}{'few':>8}{'many':>8}{'ratio':>7}")
        compare("warming up", *(Event(secretary, "knockout", 16, [site.person()]) for __ in "ab"))
        for format_, sizes in SIZES.items():
            label = f"{format_}, {sizes[0]} or {sizes[1]} players"
            compare(label, *(Event(secretary, format_, size, []) for size in sizes))
        for format_ in ("knockout", "swiss"):
            label = f"{format_} of 256, 1 or {WATCHERS} pages open"
            crowds = ([site.person() for __ in range(count)] for count in (1, WATCHERS))
            compare(label, *(Event(secretary, format_, 256, crowd) for crowd in crowds))


if __name__ == "__main__":
    main()
