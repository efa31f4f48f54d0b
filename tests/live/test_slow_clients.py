"""Requests that arrive slowly, in pieces, too large or never."""

import json
import socket
from contextlib import ExitStack

import httpx
import pytest

from bgsite.runtime.pools import THREADS
from tests.support.site import Site


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), env={"BGSITE_TEST_CLIENT_SILENCE": "1"}) as site:
        yield site


def half_sent(site, path, length=100, headers=None):
    fields = {
        "Host": "localhost",
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={'a' * 32}",
        "Content-Length": length,
        **(headers or {}),
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    client = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    client.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\nusername=a".encode())
    return client


def in_pieces(data, size):
    return (data[start : start + size] for start in range(0, len(data), size))


def test_half_sent_forms_hold_up_nothing(site):
    with ExitStack() as stack:
        for path in ["/signin/", "/signout/"] * (THREADS["pages"] + 1):
            stack.enter_context(half_sent(site, path))
        assert httpx.get(site.url, trust_env=False, timeout=20).status_code == 200
        assert site.person().get("me/")["rating"] == 1500


def test_a_body_that_stalls_is_refused(impatient):
    with half_sent(impatient, "/signin/") as client:
        assert client.recv(12) == b"HTTP/1.1 408"


@pytest.mark.parametrize("padding", [0, 2 * 2**20])
def test_a_chunked_body_is_read_whole(site, padding):
    person, other = site.person(), site.person()
    body = b" " * padding + json.dumps({"opponent": other.name, "length": 3}).encode()
    pieces = in_pieces(body, padding // 7 or 5)
    sent = person.api.post("matches/", content=pieces, headers={"Content-Type": "application/json"})
    assert sent.request.headers["Transfer-Encoding"] == "chunked"
    assert sent.json()["length"] == 3


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer nobodys"}])
def test_a_stranger_may_send_one_megabyte(site, chunked, headers):
    body = b" " * (2**20 + 1)
    content = in_pieces(body, 2**16) if chunked else body
    url = f"{site.url}/api/v1/matches/"
    answer = httpx.post(url, content=content, headers=headers, trust_env=False)
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
    assert "1 MB allowed without signing in" in answer.json()["detail"]


def test_a_login_may_send_more_but_an_oversized_body_is_refused_unread(site):
    person = site.person()
    assert person.submit("/settings/bot/", padding="x" * 2**21).status_code == 302
    with half_sent(site, "/api/v1/matches/", 211 * 2**20, person.headers) as client:
        assert client.recv(12) == b"HTTP/1.1 413"
