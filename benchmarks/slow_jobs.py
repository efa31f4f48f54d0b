"""A club's slow jobs, done through pages and the API. `slow_work.py` times moves beside them.

Each job is a generator: it gets ready, yields, and then does the part that is measured.
"""

import random
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, partial
from typing import Any

import httpx

from tests.support.services import wait_for
from tests.support.site import PASSWORD, Site, unique

from .clients import Json

Job = Iterator[None]
PATIENCE = 900
# The guest who is claimed plays one in ten of the club's results.
REGULAR = "Guest 0"


def names(count: int) -> str:
    return "\n".join(f"Guest {number}" for number in range(count))


def results(count: int, since: date) -> str:
    rng, rows = random.Random(count), ["Date,Winner,Loser,Length"]
    for number in range(count):
        pair = [f"Guest {each}" for each in rng.sample(range(1, 200), 2)]
        if number % 10 == 0:
            pair[number % 20 // 10] = REGULAR
        rows.append(f"{since + timedelta(days=number // 10)},{pair[0]},{pair[1]},5")
    return "\n".join(rows)


class Secretary:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.director, self.claimant = site.person(), site.person()
        for person in (self.director, self.claimant):
            person.api.timeout = person.pages.timeout = PATIENCE

    def new_club(self) -> str:
        return str(self.director.post("clubs/", name=unique("Club"))["slug"])

    def store(self, route: str, text: str) -> None:
        self.director.post(route, text=text, store=True)

    def new_event(self, players: int, **settings: Any) -> str:
        settings |= {"club": self.new_club(), "name": "Open", "mode": "over_the_board"}
        event = f"tournaments/{self.director.post('tournaments/', **settings)['id']}/"
        if players:
            self.store(f"{event}entries/import/", names(players))
        return event

    def round_robin(self, players: int) -> str:
        deadline = datetime.now(UTC) + timedelta(days=30)
        return self.new_event(players, format="round_robin", deadline=deadline.isoformat())

    @cached_property
    def old_club(self) -> str:
        club = self.new_club()
        self.store(f"clubs/{club}/import/results/", results(10_000, date(2021, 1, 1)))
        return club

    @cached_property
    def large_round_robin(self) -> Json:
        started: Json = self.director.post(f"{self.round_robin(256)}start/")
        return started

    @cached_property
    def claim(self) -> None:
        self.claimant.post(f"clubs/{self.old_club}/members/", player=self.claimant.name)
        members = self.director.get(f"clubs/{self.old_club}/members/")["results"]
        guest = next(each["id"] for each in members if each["player"] == REGULAR)
        self.claimant.post(f"guests/{guest}/claim/")
        claim = self.director.get(f"clubs/{self.old_club}/claims/")["results"][0]["id"]
        self.director.post(f"claims/{claim}/grant/", confirm=True)


def quiet(secretary: Secretary) -> Job:
    yield
    time.sleep(20)


def start_round_robin(secretary: Secretary) -> Job:
    yield
    assert secretary.large_round_robin


def one_result(secretary: Secretary) -> Job:
    pairing = secretary.large_round_robin["pairings"][0]
    yield
    secretary.director.post(f"pairings/{pairing['id']}/result/", winner=pairing["players"][0])


def rulings(secretary: Secretary) -> Job:
    first, second, third = secretary.large_round_robin["pairings"][1:4]
    rule = partial(secretary.director.post, reason="A ruling", confirm=True)
    secretary.director.post(f"pairings/{first['id']}/result/", winner=first["players"][0])
    yield
    rule(f"pairings/{first['id']}/correct/", winner=first["players"][1])
    rule(f"pairings/{second['id']}/forfeit/", player=second["players"][0])
    rule(f"pairings/{third['id']}/void/")


def withdrawal(secretary: Secretary) -> Job:
    entry = secretary.large_round_robin["entries"][100]
    yield
    secretary.director.post(f"entries/{entry['id']}/withdraw/", reason="Moved away", confirm=True)


def deadline(players: int, secretary: Secretary) -> Job:
    director = secretary.director
    if players == 256:
        event = secretary.large_round_robin
    else:
        event = director.post(f"{secretary.round_robin(players)}start/")
    # The answer to this change lists every pairing, and is over before the deadline.
    soon = time.time() + 3 + players / 20
    body = {"deadline": datetime.fromtimestamp(soon, UTC).isoformat()}
    director.api.patch(f"tournaments/{event['id']}/", json=body).raise_for_status()
    time.sleep(max(0.0, soon - time.time() - 1))
    yield

    def is_over() -> bool:
        time.sleep(0.5)
        return bool(director.get(f"tournaments/?club={event['club']}&status=finished")["results"])

    wait_for(is_over, PATIENCE, "the deadline to end the event")


def import_members(count: int, secretary: Secretary) -> Job:
    club = secretary.new_club()
    yield
    secretary.store(f"clubs/{club}/import/members/", names(count))


def import_results(secretary: Secretary) -> Job:
    yield
    assert secretary.old_club


def import_old_results(secretary: Secretary) -> Job:
    club = secretary.old_club
    yield
    secretary.store(f"clubs/{club}/import/results/", results(300, date(2019, 1, 1)))


def enter_players(secretary: Secretary) -> Job:
    event = secretary.new_event(0, format="swiss")
    yield
    secretary.store(f"{event}entries/import/", names(1024))


def claim_a_guest(secretary: Secretary) -> Job:
    assert secretary.old_club
    yield
    assert secretary.claim is None


def download_data(secretary: Secretary) -> Job:
    assert secretary.claim is None
    yield
    secretary.claimant.pages.get("/settings/data.zip").raise_for_status()


def sign_ins(secretary: Secretary) -> Job:
    site, token = secretary.site, "a" * 32
    form = {"username": secretary.claimant.name, "password": PASSWORD, "csrfmiddlewaretoken": token}
    headers = {"Origin": site.url, "Cookie": f"csrftoken={token}"}
    with httpx.Client(headers=headers, timeout=PATIENCE, trust_env=False) as client:
        yield
        with ThreadPoolExecutor(100) as pool:
            sent = []
            for __ in range(100):
                sent.append(pool.submit(client.post, f"{site.url}/signin/", data=form))
                time.sleep(0.05)
    if refused := {each.result().status_code for each in sent} - {302}:
        raise RuntimeError(f"Sign-ins were answered with {refused}")


def half_sent_forms(secretary: Secretary) -> Job:
    yield
    with ExitStack() as stack:
        for __ in range(8):
            phone = socket.create_connection(("127.0.0.1", secretary.site.port))
            stack.enter_context(phone).sendall(
                b"POST /signin/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n"
                b"Content-Type: application/x-www-form-urlencoded\r\n"
                b"Cookie: csrftoken=" + b"a" * 32 + b"\r\n\r\nusername=a"
            )
        time.sleep(5)


JOBS: dict[str, Callable[[Secretary], Job]] = {
    "quiet": quiet,
    "deadline, 64 players": partial(deadline, 64),
    "start of a round robin, 256 players": start_round_robin,
    "one result, 256 players": one_result,
    "three rulings, 256 players": rulings,
    "a withdrawal, 256 players": withdrawal,
    "deadline, 256 players": partial(deadline, 256),
    "2,000 members": partial(import_members, 2000),
    "20,000 members": partial(import_members, 20_000),
    "10,000 results": import_results,
    "300 old results": import_old_results,
    "entering 1,024 players": enter_players,
    "a guest's claim": claim_a_guest,
    "data download": download_data,
    "100 sign-ins": sign_ins,
    "8 half-sent forms": half_sent_forms,
}
