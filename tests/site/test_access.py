"""Who gets through each route, as listed in access.txt."""

import re
from copy import deepcopy
from pathlib import Path

import pytest
from asgiref.testing import ApplicationCommunicator
from django.db import transaction
from django.forms import BaseForm
from django.urls import get_resolver
from rest_framework.test import APIClient

from accounts import services as accounts
from analysis.evaluator import engine_installed
from tests.site.sound_requests import body_for
from tests.site.world import ROLES, World
from tests.support.loops import run_async

pytestmark = [
    pytest.mark.embedded_only,
    pytest.mark.skipif(not engine_installed(), reason="the routes of reports need an engine"),
]

LINES = Path(__file__).with_name("access.txt").read_text().splitlines()
TABLE = [line.split() for line in LINES if line and not line.startswith("#")]
PRIVATE = {"private": True, "joining": "invitation"}

# An owner and the only administrator are let in to leave, and are then told to hand over first.
HAND_OVER = re.compile(r"Hand .+ to another member|You are the only administrator")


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


def forms_in(response):
    context = response.context or []
    layers = context if isinstance(context, list) else [context]
    values = layers[0].flatten().values() if layers else ()
    return [value for value in values if issubclass(type(value), BaseForm)]


def verdict(response):
    """Let "in", kept "out", or "?" for a request that failed before it could show which.

    A conflict counts as being let in, so the table fails if anybody else can reach one.
    """
    status = response.status_code
    if status in (401, 403, 404) or response.get("Location", "").startswith("/signin/"):
        return "out"
    if status == 400 or any(form.errors for form in forms_in(response)):
        return "in" if HAND_OVER.search(response.text) else "?"
    return "in" if status in (200, 201, 202, 204, 302, 409) else "?"


def ask(client, method, path, body):
    kind = {"format": "json" if path.startswith("/api/") else "multipart"}
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method.lower())(path, body, **{} if method == "GET" else kind)
        transaction.set_rollback(True)
    client.cookies = cookies
    return verdict(response)


def test_an_invalid_request_proves_nothing_about_access(ann, client_of):
    for path in ("/api/v1/clubs/", "/clubs/new/"):
        assert ask(client_of(ann), "POST", path, {"name": ""}) == "?"
        assert ask(client_of(ann), "POST", path, {"name": "Club", "joining": "open"}) == "in"
        assert ask(client_of(None), "POST", path, {"name": "Club", "joining": "open"}) == "out"


@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_pages_and_the_api_let_in_exactly_those_listed(db, private):
    world = World(**PRIVATE if private else {})
    clients, wrong = clients_of(world), []
    for *expected, method, path in TABLE:
        if method == "SOCKET" or (private and expected[1] == "="):
            continue
        url, found = filled(path, world), ""
        for key, client in clients.items():
            answer = ask(client, method, url, body_for(method, path, world))
            found += {"in": key, "out": "."}.get(answer, answer)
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
    for *expected, __, path in (row for row in TABLE if row[2] == "SOCKET"):
        tries = {key: run_async(accepted(filled(path, world), tokens[key])) for key in ROLES}
        found = "".join(key if tries[key] else "." for key in ROLES)
        assert found == expected[private and expected[1] != "="]


def test_no_page_or_api_route_takes_a_login_without_a_csrf_token(db):
    world, client = World(), APIClient(enforce_csrf_checks=True)
    client.force_login(world.people["D"].user)
    for __, __, method, path in TABLE:
        # The link to unsubscribe owes nothing to a login.
        if method not in ("GET", "SOCKET") and not path.startswith("/unsubscribe/"):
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
