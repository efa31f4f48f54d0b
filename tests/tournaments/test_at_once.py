"""Requests that arrive together, at the real site."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.services import wait_for


def at_once(person, *requests):
    barrier = Barrier(len(requests))

    def send(request):
        barrier.wait()
        return person.api.post(request[0], json=request[1]).status_code

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))


@pytest.fixture(scope="module")
def people(site):
    return [site.person() for _ in range(4)]


def make(people, **settings):
    director = people[0]
    club = director.post("clubs/", name="At once")["slug"]
    event = director.post("tournaments/", club=club, name="Cup", match_length=1, **settings)
    path = f"tournaments/{event['id']}/"
    for person in people:
        director.post(f"{path}entries/", player=person.name)
    return director, path


def results(pairings):
    return [(f"pairings/{p['id']}/result/", {"winner": p["players"][0]}) for p in pairings]


@pytest.mark.parametrize(("format_", "after"), [("knockout", 3), ("swiss", 4)])
def test_two_results_at_once_make_each_next_match_once(people, format_, after):
    for _ in range(3):
        director, path = make(people, format=format_)
        assert at_once(director, *[(f"{path}start/", {})] * 2) == [200, 409]
        assert at_once(director, *results(director.get(path)["pairings"][:2]) * 2) == [200] * 4
        assert [len(p["matches"]) for p in director.get(path)["pairings"]] == [1] * after


def test_a_round_started_twice_at_once_has_one_match_for_each_pairing(people):
    director, path = make(people, format="swiss", auto_rounds=False)
    at_once(director, *results(director.post(f"{path}start/")["pairings"]))
    assert set(at_once(director, *[(f"{path}rounds/", {})] * 4)) <= {200, 409}
    assert [len(p["matches"]) for p in director.get(path)["pairings"]] == [1] * 4


def test_the_worker_opens_the_final_when_both_semi_finals_end(people):
    director, path = make(people, format="knockout", seeding="manual")
    semis = [
        {"id": p["match"], "decision": 0} for p in director.post(f"{path}start/")["pairings"][:2]
    ]
    for person, semi in zip(people, [*semis, *reversed(semis)], strict=True):
        person.act(semi, "ready")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda person, semi: person.act(semi, "resign"), people[:2], semis))
    wait_for(lambda: director.get(path)["pairings"][2]["match"], 30, "the final")
    final = director.get(path)["pairings"][2]
    assert (final["players"], len(final["matches"])) == ([people[3].name, people[2].name], 1)


def test_events_that_start_at_once_call_each_player_to_one_match(people):
    director = people[0]
    club, paths = director.post("clubs/", name="At once")["slug"], []
    for _ in range(4):
        paths.append(f"tournaments/{director.post('tournaments/', club=club, name='Cup')['id']}/")
        for person in people[:2]:
            director.post(f"{paths[-1]}entries/", player=person.name)
    assert at_once(director, *[(f"{path}start/", {}) for path in paths]) == [200] * 4
    for played in range(1, 5):
        finals = [director.get(path)["pairings"][0] for path in paths]
        assert sum(len(each["matches"]) for each in finals) == played
        at_once(director, *results(each for each in finals if each["status"] == "ready"))
