"""What a result costs the site, by the size of its event and by how many watch it.

python -m benchmarks.watchers

The cost is the server's CPU, from the request until every open page is up to date.
"""

import tempfile
import time
from contextlib import suppress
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


def result_ms(secretary: Secretary, format_: str, size: int, watchers: list[Person]) -> float:
    """Those who watch are entrants, spread through the draw."""
    director, site = secretary.director, secretary.site
    event = secretary.new_event(0, format=format_, seeding="random")
    for person in watchers:
        director.post(f"{event}entries/", player=person.name)
    secretary.store(f"{event}entries/import/", names(size - len(watchers)))
    pairings = director.post(f"{event}start/")["pairings"]
    pages = [Page(site, person, f"/{event}") for person in watchers]
    for page, person in zip(pages, watchers, strict=True):
        Thread(target=keep_up, args=(page, person), daemon=True).start()
    server = psutil.Process(site.pid)
    began = ended = cpu_at_rest(server)
    for pairing in [each for each in pairings if each["status"] == "ready"][:RESULTS]:
        director.post(f"pairings/{pairing['id']}/result/", winner=pairing["players"][0])
        ended = cpu_at_rest(server)
    for page in pages:
        page.socket.connection.close()
    return 1000 * (ended - began) / RESULTS


def compare(label: str, few: float, many: float) -> None:
    print(f"{label:48}{few:8.0f}{many:8.0f}{many / few:7.2f}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        secretary = Secretary(site)
        result_ms(secretary, "knockout", 16, [site.person()])
        print(f"{'CPU ms for a result':48}{'few':>8}{'many':>8}{'ratio':>7}")
        for format_, sizes in SIZES.items():
            label = f"{format_}, {sizes[0]} or {sizes[1]} players"
            compare(label, *(result_ms(secretary, format_, size, []) for size in sizes))
        people = [site.person() for __ in range(WATCHERS)]
        for format_ in ("knockout", "swiss"):
            label = f"{format_} of 256, 1 or {WATCHERS} pages open"
            compare(label, *(result_ms(secretary, format_, 256, w) for w in (people[:1], people)))


if __name__ == "__main__":
    main()
