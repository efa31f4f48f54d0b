"""Nothing of a private club reaches a stranger, by any route in access.txt.

`test_access.py` holds that table to the URL patterns, so a new route is walked here too.
"""

import asyncio
import re
from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pytest
from asgiref.testing import ApplicationCommunicator
from django.db import connections, transaction

from accounts import services as accounts
from analysis.evaluator import engine_installed
from clubs import services as clubs
from games import services as games
from ratings.services import pull_results
from tests.site.sound_requests import USUAL
from tests.site.test_access import TABLE
from tests.site.world import World
from tests.support.loops import run_async
from tests.tournaments.desk import Desk, call
from tournaments.models import Entry, Pairing

pytestmark = [
    pytest.mark.embedded_only,
    pytest.mark.skipif(not engine_installed(), reason="the routes of reports need an engine"),
]

# In the name of every event and guest, and in all that members write.
SECRET = "hush"
ROSTER = "Name,Email,Rating\nHush Ada,hush@example.org,1700\nHush Ben,,\n"
RESULTS = "Date,Winner,Loser,Length,Event\n2025-02-01,player,Hush Ada,5,Hush Open\n"
QUERIES = {
    "/players/": ["?by=pr", "?club={club}", "?by=pr&club={club}"],
    "/api/v1/matches/": ["?player={=opponent}"],
    "/api/v1/tournaments/": ["?club={club}"],
    "/tournaments/": ["?club={club}"],
    "/players/{=opponent}/matches/": ["?source=over_the_board"],
}


def use_every_feature(world, api_of):
    """Add to the world's own a finished night with guests, imports, a match in play and more."""
    club, director, player, member = world.club, *(world.people[key] for key in "DPM")
    api = api_of(director)
    for kind, text in (("members", ROSTER), ("results", RESULTS)):
        call(api, f"clubs/{club.slug}/import/{kind}/", text=text, store=True)

    at_once = {"calls_busy_players": True}
    night = Desk(api, club, "knockout", {"name": "Hush night", "mode": "over_the_board"} | at_once)
    for who in (player, "Hush Ada", member, "Hush Ben"):
        night.add(who)
    night.do("start")
    night.finish(choose=max)

    cup = Desk(api, club, "knockout", {"name": "Hush cup", "mode": "online"} | at_once)
    for who in (player, member):
        cup.add(who)
    cup.do("start")
    playing = cup.begin(player, member)
    games.say(playing.id, director, "Hush, they are thinking")

    coming = Desk(api, club, "swiss", {"name": "Hush gala", "starts_at": "2099-01-05T19:30:00Z"})
    coming.add(player)
    call(api, f"leagues/{world.names['league']}/start/")
    pull_results()
    return playing


def addresses(world, methods):
    """Each route, with each of the club's events, matches and guests in it."""
    club = world.club
    values = {name: [value] for name, value in world.names.items()} | {
        "=opponent": ["opponent", "player", "member"],
        "calendar": [f"{world.people['P'].pk}-0.guessed"],  # The real address is a secret.
        "match": club.matches.values_list("pk", flat=True),
        "tournament": club.tournaments.values_list("pk", flat=True),
        "guest": club.memberships.filter(player__kind="guest").values_list("player", flat=True),
        "pairing": Pairing.objects.filter(tournament__club=club).values_list("pk", flat=True),
        "entry": Entry.objects.filter(tournament__club=club).values_list("pk", flat=True),
    }
    for *__, method, route in TABLE:
        if method not in methods:
            continue
        for path in (route + query for query in ["", *QUERIES.get(route, [])]):
            choices = [values.get(name, [name[1:]]) for name in re.findall(r"\{(.+?)\}", path)]
            for chosen in product(*choices):
                yield method, re.sub(r"\{.+?\}", "{}", path).format(*chosen)
                if method not in ("GET", "SOCKET"):
                    break


def answer(client, method, path, world):
    """All that a response says, in small letters. What the request changed is undone."""
    body = {} if method == "GET" else {**USUAL, "club": world.club.slug}
    kind = {"format": "json"} if body and path.startswith("/api/") else {}
    cookies = client.cookies.output(header="", sep=";", attrs=["none"])
    with transaction.atomic():
        response = getattr(client, method.lower())(path, body, **kind)
        content = b"".join(response.streaming_content) if response.streaming else response.content
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    assert response.status_code < 500, (method, path)
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        content = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{dict(response.headers)} {content.decode(errors='replace')}"


def leaks(client, world, methods):
    """What each address gives away: the secret word, or an id or code that was not asked with."""
    club = world.club
    ids = [*club.matches.values_list("pk"), *club.tournaments.values_list("pk")]
    secrets = [club.invitation, *(pk for (pk,) in ids)]
    for method, path in addresses(world, methods):
        said = answer(client, method, path, world)
        # Whole words only, as a random token could hold the letters.
        found = re.findall(rf"\b{SECRET}\b.{{0,20}}", said, re.IGNORECASE)
        if found := found + [each for each in secrets if each in said and each not in path]:
            yield f"{method} {path}: {found[0]}"


def heard(paths, person, meanwhile):
    """All that a person's sockets on these paths are sent, before and after something happens."""
    from bgsite.asgi import application
    from common.live import hub

    token = person and accounts.create_token(person)

    async def listen():
        delivering = asyncio.create_task(hub().run())
        sockets, said = [], []
        for path, query in paths:
            headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
            scope = {"type": "websocket", "path": path, "headers": headers}
            socket = ApplicationCommunicator(application, scope | {"query_string": query.encode()})
            await socket.send_input({"type": "websocket.connect"})
            await socket.receive_output(30)
            sockets.append(socket)
        await asyncio.to_thread(meanwhile)
        for socket in sockets:
            while not await socket.receive_nothing(0.1):
                said.append(await socket.receive_output())
            await socket.send_input({"type": "websocket.disconnect", "code": 1000})
            await socket.wait(30)
        delivering.cancel()
        return str(said).lower()

    return run_async(listen())


@pytest.mark.parametrize("from_the_start", [True, False], ids=["from the start", "afterwards"])
def test_a_stranger_finds_no_event_or_guest_of_a_private_club(
    transactional_db, client_of, api_of, from_the_start
):
    world = World(text="Hush", name="Bar Point", private=from_the_start)
    club, director, stranger, player = world.club, *(world.people[key] for key in "DSP")
    playing = use_every_feature(world, api_of)
    if not from_the_start:
        assert any(leaks(client_of(None), world, ["GET"]))
        call(api_of(director), f"clubs/{club.slug}/", method="patch", private=True)
    client_of(stranger).post(f"/clubs/{club.slug}/join/")
    assert not clubs.membership_of(club, stranger)

    found = [
        *leaks(client_of(None), world, ["GET"]),
        *leaks(client_of(stranger), world, ["GET", "POST", "PATCH", "DELETE"]),
    ]
    assert not found, "\n".join(found)

    def carry_on():
        games.say(playing.id, director, "Hush again")
        call(
            api_of(director), f"tournaments/{world.names['tournament']}/announcements/", text="Hush"
        )
        connections.close_all()

    topics = [club.topic, playing.topic, f"player.{player.pk}", "tournaments", "ratings", "lobby"]
    topics += [event.topic for event in club.tournaments.all()]
    query = "&".join(["room=1", *(f"topic={topic}" for topic in topics)])
    paths = [(path, query) for __, path in addresses(world, ["SOCKET"])]
    for listener, hears in ((None, False), (stranger, False), (player, True)):
        assert (SECRET in heard(paths, listener, carry_on)) == hears
