"""Who gets through each route, as listed in access.txt."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from asgiref.testing import ApplicationCommunicator
from django.db import transaction
from django.urls import get_resolver
from rest_framework.test import APIClient

from accounts import services as accounts
from analysis.evaluator import engine_installed
from tests.site.world import ROLES, World

pytestmark = [
    pytest.mark.embedded_only,
    pytest.mark.skipif(not engine_installed(), reason="the routes of reports need an engine"),
]

LINES = Path(__file__).with_name("access.txt").read_text().splitlines()
TABLE = [line.split() for line in LINES if line and not line.startswith("#")]
PRIVATE = {"private": True, "joining": "invitation"}

# A sound body for any route, so that a refusal is about who is asking and not about what.
BODY = {
    **dict.fromkeys(["reason", "text", "name"], "Something"),
    **dict.fromkeys(["player", "winner", "opponent"], "opponent"),
    "other": "player",
    "players": ["player"],
    "action": "resign",
    "format": "knockout",
    "mode": "online",
    "role": "director",
    "do": "mute 1",
    "change": "director",
    "deadline": "2999-01-01T00:00:00Z",
    "starts_on": "2999-01-01",
    "ends_on": "2999-01-02",
    **dict.fromkeys(["length", "match_length", "points", "seconds", "minutes"], 1),
}


def routes(patterns, prefix="/"):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback


def shape(path):
    return re.sub(r"<[^>]+>|\{[^}]+\}", "*", path)


def filled(path, world):
    """`{match}` stands for the world's match, and `{=word}` for the word."""
    return re.sub(r"\{(=?)([^}]+)\}", lambda m: m[2] if m[1] else str(world.names[m[2]]), path)


def test_every_route_and_method_is_in_the_table():
    from bgsite.asgi import sockets

    listed = {(shape(path), method) for __, __, method, path in TABLE}
    missing = [route for route, __ in routes(sockets) if (shape(route), "SOCKET") not in listed]
    for route, view in routes(get_resolver().url_patterns):
        if cls := getattr(view, "cls", None):
            methods = [
                name
                for name in ("GET", "POST", "PUT", "PATCH", "DELETE")
                if name in cls().allowed_methods
            ]
            missing += [f"{name} {route}" for name in methods if (shape(route), name) not in listed]
        elif not {(shape(route), "GET"), (shape(route), "POST")} & listed:
            missing.append(route)
    assert not missing


def clients_of(world):
    clients = {letter: APIClient() for letter in ROLES}
    for letter, person in world.people.items():
        if person:
            clients[letter].force_login(person.user)
    return clients


def gets_through(client, method, path, world):
    body = {} if method == "GET" else {**BODY, "club": world.club.slug}
    kind = {"format": "json" if path.startswith("/api/") else "multipart"} if body else {}
    cookies = client.cookies.output(header="", sep=";", attrs=["none"])
    with transaction.atomic():
        response = getattr(client, method.lower())(path, body, **kind)
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    assert response.status_code < 500 and response.status_code != 405, (method, path)
    sent_to_sign_in = response.get("Location", "").startswith("/signin/")
    return not (response.status_code in (401, 403, 404) or sent_to_sign_in)


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_pages_and_the_api_let_in_exactly_those_listed(db, private):
    world = World(**PRIVATE if private else {})
    clients, wrong = clients_of(world), []
    for *expected, method, path in TABLE:
        if method == "SOCKET" or (private and expected[1] == "="):
            continue
        url = filled(path, world)
        found = "".join(
            key if gets_through(clients[key], method, url, world) else "." for key in ROLES
        )
        if found != expected[private]:
            wrong.append(f"{found} {method} {path}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_sockets_let_in_exactly_those_listed(transactional_db, private):
    from bgsite.asgi import application

    async def accepted(path, token):
        headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
        scope = {"type": "websocket", "path": path, "headers": headers, "query_string": b""}
        socket = ApplicationCommunicator(application, scope)
        await socket.send_input({"type": "websocket.connect"})
        answer = await socket.receive_output(30)
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return answer["type"] == "websocket.accept"

    world = World(**PRIVATE if private else {})
    tokens = {key: person and accounts.create_token(person) for key, person in world.people.items()}
    # On a thread, because Playwright may have left an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        for *expected, __, path in (row for row in TABLE if row[2] == "SOCKET"):
            tries = {
                key: thread.submit(asyncio.run, accepted(filled(path, world), tokens[key]))
                for key in ROLES
            }
            found = "".join(key if tries[key].result() else "." for key in ROLES)
            assert found == expected[private and expected[1] != "="]


def test_no_page_or_api_route_takes_a_login_without_a_csrf_token(db):
    world, client = World(), APIClient(enforce_csrf_checks=True)
    client.force_login(world.people["D"].user)
    for __, __, method, path in TABLE:
        if method not in ("GET", "SOCKET"):
            assert getattr(client, method.lower())(filled(path, world), {}).status_code == 403, path


def test_what_people_type_stays_text_on_every_page(db):
    world = World(text='<img src=x>"')
    clients = clients_of(world)
    for allowed, __, method, path in TABLE:
        for letter in [key for key in "DPA" if key in allowed][:1] if method == "GET" else ():
            response = clients[letter].get(filled(path, world))
            if response["Content-Type"].startswith("text/html"):
                assert "<img src=x>" not in response.text, path
                assert "default-src 'self'" in response["Content-Security-Policy"]
