"""Every list and number that a request can hold has a bound, which the site enforces briefly."""

import json
import re
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator

from accounts.sockets import _parse
from analysis.evaluator import engine_installed
from clubs.services import create_club
from common.errors import Invalid
from tests.site.sound_requests import body_for
from tests.site.test_access import TABLE, clients_of, filled, shape
from tests.site.world import World

pytestmark = pytest.mark.both_setups

HUGE = 10**30
SHORT = 4000
needs_engine = pytest.mark.skipif(not engine_installed(), reason="the world has a report")


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def parts(schema, node, place=()):
    """Each part of a body, with the keys that lead to it. A list's items are at 0."""
    if "$ref" in node:
        node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
    yield place, node
    for inner in (*node.get("allOf", ()), *node.get("oneOf", ()), *node.get("anyOf", ())):
        yield from parts(schema, inner, place)
    for name, inner in node.get("properties", {}).items():
        yield from parts(schema, inner, (*place, name))
    if "items" in node:
        yield from parts(schema, node["items"], (*place, 0))


def inputs(schema):
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            for parameter in operation.get("parameters", ()):
                yield method, path, None, parameter["schema"]
            for content in operation.get("requestBody", {}).get("content", {}).values():
                for place, node in parts(schema, content["schema"]):
                    yield method, path, place, node


def holding(place, value):
    for key in reversed(place):
        value = [value] if key == 0 else {key: value}
    return value


def beyond(node):
    """Values past a part's bounds, each with the words that must refuse it."""
    if "enum" in node:
        yield "x" * 100_000, "xxx"
    elif node.get("type") in ("integer", "number"):
        yield node["maximum"] + 1, "less than or equal"
        yield node["minimum"] - 1, "greater than or equal"
        yield HUGE, ""
    elif node.get("type") == "array":
        yield [None] * (node["maxItems"] + 1), f"no more than {node['maxItems']}"
    elif "additionalProperties" in node:
        yield dict.fromkeys(range(node["maxProperties"] + 1)), "no more than"


def test_the_schema_gives_every_list_and_number_a_bound(schema):
    ends = {"minimum", "maximum"}
    needs = {"array": {"maxItems"}, "integer": ends, "number": ends}
    unbounded = [
        (path, place)
        for __, path, place, node in inputs(schema)
        if ("enum" not in node and not needs.get(node.get("type"), set()) <= node.keys())
        or ("additionalProperties" in node and "maxProperties" not in node)
    ]
    assert unbounded == []


@needs_engine
def test_what_is_past_a_bound_in_the_schema_is_refused_in_a_few_words(db, schema):
    world = World()
    clients, wrong, tried = clients_of(world), [], 0
    routes = {(method.lower(), shape(path)): (who, path) for who, __, method, path in TABLE}

    def send(method, path, body):
        who, route = routes[method, shape(path)]
        client = clients[next(role for role in "DPMA" if role in who)]
        body = body_for(method.upper(), route, world) | body
        with transaction.atomic():
            answer = getattr(client, method)(filled(route, world), body, format="json")
            transaction.set_rollback(True)
        return answer

    for method, path, place, node in inputs(schema):
        for value, words in beyond(node) if place else ():
            answer, tried = send(method, path, holding(place, value)), tried + 1
            named = re.search(f"{place[0]}: .*{words}", answer.text)
            if not (answer.status_code == 400 and named and len(answer.text) < SHORT):
                wrong.append(f"{method} {path} {place}: {answer.status_code} {answer.text[:200]}")
        if place and node.get("format") in ("date", "date-time"):
            for day, time in (("0001-01-01", "T00:00+14:00"), ("9999-12-31", "T23:59Z")):
                value = day if node["format"] == "date" else day + time
                assert send(method, path, holding(place, value)).status_code < 500
    assert not wrong, "\n".join(wrong)
    assert tried > 150


@needs_engine
def test_an_id_of_thirty_digits_is_nowhere_on_any_route(db):
    world = World()
    clients, tried = clients_of(world), 0
    for who, __, method, path in TABLE:
        for found in re.finditer(r"\{[^}]+\}", path) if method != "SOCKET" else ():
            if filled(found[0], world).isdecimal():
                url = filled(f"{path[: found.start()]}{HUGE}{path[found.end() :]}", world)
                client = clients[next(role for role in "DPMA" if role in who)]
                assert getattr(client, method.lower())(url).status_code == 404, url
                tried += 1
    assert tried > 50


@pytest.mark.parametrize("depth", [21, 990, 100_000])
def test_deeply_nested_json_is_refused(ann, api_of, depth):
    body = f'{{"theme": {"[" * depth}{"]" * depth}}}'
    answer = api_of(ann).patch("/api/v1/me/preferences/", body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "parse_error")
    with pytest.raises(Invalid, match=r"deep|depth"):
        _parse(body)


def test_half_a_surrogate_pair_is_refused(ann, api_of):
    body = json.dumps({"theme": "\ud800"})
    answer = api_of(ann).patch("/api/v1/me/preferences/", body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "parse_error")


def test_thousands_of_bad_rows_get_a_short_message(ann, api_of, client_of):
    path = f"/clubs/{create_club(ann, 'Club').slug}/import/members/"
    text = "Name,Rating\n" + "Ada Stone,high\n" * 2000
    detail = api_of(ann).post(f"/api/v1{path}", {"text": text, "store": True}).json()["detail"]
    assert detail.startswith("Row 2:") and detail.endswith("There are 1990 more.")
    page = client_of(ann).post(path, {"text": text}).text
    assert page.count("<p>Row ") == 100 and "2000 rows would be left out" in page


def test_a_request_that_is_too_large_is_told_the_limit(ann, api_of, client_of):
    def form(fields):
        kind = "application/x-www-form-urlencoded"
        return client_of(ann).post("/settings/", urlencode(fields), content_type=kind)

    files = [SimpleUploadedFile(f"{number}.mat", b"x") for number in range(101)]
    for answer, limit in [
        (api_of(ann).patch("/api/v1/me/preferences/", {"theme": "x" * 13 * 2**20}), "12 MB"),
        (form({"text": "x" * 13 * 2**20}), "12 MB"),
        (form(dict.fromkeys(range(1001), "")), "1000 fields"),
        (client_of(ann).post("/import/", {"files": files}), "100 files"),
    ]:
        assert answer.status_code == 413 and limit in answer.text
