"""Which requests share threads."""

import asyncio
from threading import Event

import httpx
import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.tokens import default_token_generator
from django.core.signals import request_started
from django.utils.http import urlsafe_base64_encode

from accounts import services as accounts
from bgsite.runtime.bodies import WholeBodies
from bgsite.runtime.pools import THREADS, Pools, pool_for
from tests.support.loops import run_async
from tests.support.site import PASSWORD

REQUESTS = {
    "pages": ("GET", "/signin/"),
    "passwords": ("POST", "/signin/"),
    "moves": ("POST", "/api/v1/matches/abcdefgh/actions/"),
    "downloads": ("GET", "/settings/data.zip"),
}


@pytest.mark.parametrize("busy", THREADS)
def test_a_full_pool_holds_up_no_other(busy):
    released = Event()

    def wsgi(environ, start_response):
        if environ["QUERY_STRING"]:
            released.wait(30)
        start_response("200 OK", [])
        return [b"late" if released.is_set() else b"prompt"]

    async def ask():
        transport = httpx.ASGITransport(WholeBodies(Pools(wsgi)))
        async with httpx.AsyncClient(transport=transport, base_url="http://site") as client:
            slow = [client.request(*REQUESTS[busy], params="slow") for __ in range(20)]
            others = [client.request(*REQUESTS[pool]) for pool in THREADS if pool != busy]
            waiting = asyncio.gather(*slow)
            answers = await asyncio.gather(*others)
            released.set()
            await waiting
            return {answer.text for answer in answers}

    assert run_async(ask()) == {"prompt"}


def test_a_client_that_stops_reading_frees_its_thread(settings):
    settings.CLIENT_SILENCE_SECONDS = 0.05
    finished = Event()

    def wsgi(environ, start_response):
        start_response("200 OK", [])
        yield from [b"piece"] * 1000
        finished.set()

    async def receive():
        return {"type": "http.request"}

    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/"}
    scope |= {"query_string": b"", "headers": []}
    answering = WholeBodies(Pools(wsgi))(scope, receive, lambda message: asyncio.Future())
    run_async(asyncio.wait_for(answering, 30))
    assert finished.is_set()


def test_passwords_are_hashed_only_on_their_own_threads(ann, bob, client_of, monkeypatch):
    requests, hashed_in = [], set()
    encode = MD5PasswordHasher.encode

    def note_request(environ, **kwargs):
        requests.append((environ["REQUEST_METHOD"], environ["PATH_INFO"]))

    def note_hash(*args):
        hashed_in.add(requests[-1])
        return encode(*args)

    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    user = urlsafe_base64_encode(str(bob.user.pk).encode())
    forgetful = client_of(None)
    reset = forgetful.get(f"/reset/{user}/{default_token_generator.make_token(bob.user)}/").url
    signed_in = client_of(ann)
    posts = [
        (forgetful, reset, new),
        (client_of(None), "/signup/", {"username": "cyd"}),
        (client_of(None), accounts.first_administrator_path(), {"username": "dee"}),
        (client_of(None), "/signin/", {"username": "ann"}),
        (signed_in, "/settings/", {"form": "contact", "email": "ann@example.org"}),
        (signed_in, "/settings/password/", {"old_password": PASSWORD, **new}),
        (signed_in, "/settings/delete/", {}),
    ]
    monkeypatch.setattr(MD5PasswordHasher, "encode", note_hash)
    request_started.connect(note_request)
    for client, path, fields in posts:
        client.post(path, {"password": PASSWORD, **fields})
    request_started.disconnect(note_request)
    assert [pool_for(*request) for request in hashed_in] == ["passwords"] * len(posts)
