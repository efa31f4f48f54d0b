import pytest
from django.test import Client

from accounts.registry import erase_player
from learn.course import LESSONS
from learn.models import Progress
from tests.support.site import PASSWORD


def solve(client, slug, *numbers):
    for number in numbers:
        answer = LESSONS[slug].steps[number - 1].solution
        assert (
            client.post(f"/learn/{slug}/{number}/", {"answer": answer}).json()["outcome"]
            == "solved"
        )


def done(client, slug):
    return client.get(f"/learn/{slug}/").context["data"]["done"]


@pytest.fixture(params=["visitor", "player"])
def reader(request, client_of, ann):
    return client_of(ann if request.param == "player" else None)


def test_progress_is_remembered_and_never_shrinks(reader):
    solve(reader, "board", 1, 2, 1)
    solve(reader, "cube", 1)
    assert [done(reader, slug) for slug in ("board", "cube", "aim")] == [2, 1, 0]
    assert "2 of 4" in reader.get("/learn/").text


def test_a_wrong_try_links_to_its_rule_and_is_no_progress(reader):
    verdict = reader.post("/learn/blocks/2/", {"answer": "24/19"}).json()
    assert verdict["rule"] == {"title": "Blocked points", "url": "/learn/rules/#blocks"}
    assert done(reader, "blocks") == 0


def test_a_visitor_who_signs_up_has_their_progress_on_another_device(client, db):
    solve(client, "aim", 1, 2)
    client.post("/signup/", {"username": "newcomer", "password": PASSWORD})
    elsewhere = Client()
    elsewhere.post("/signin/", {"username": "newcomer", "password": PASSWORD})
    assert done(elsewhere, "aim") == 2


def test_signing_in_keeps_the_further_of_the_two(client, client_of, ann):
    solve(client_of(ann), "aim", 1, 2)
    solve(client, "aim", 1)
    solve(client, "board", 1)
    client.post("/signin/", {"username": "ann", "password": PASSWORD})
    assert (done(client, "aim"), done(client, "board")) == (2, 1)


def test_a_spoilt_cookie_gives_what_can_be_read(client, db):
    client.cookies["lessons"] = "chess:3.aim:99.board:x.:"
    assert (done(client, "aim"), done(client, "board")) == (3, 0)


def test_deleting_an_account_deletes_its_progress(client_of, ann):
    solve(client_of(ann), "aim", 1)
    erase_player(ann, "Former player")
    assert not Progress.objects.exists()


def test_what_was_typed_comes_back_as_text(client, db):
    text = client.post("/learn/aim/1/", {"answer": "<b>[chess]"}).json()["text"]
    assert "&lt;b&gt;[chess]" in text


def test_there_is_nothing_beyond_the_lessons_and_their_steps(client, db):
    assert client.get("/learn/chess/").status_code == 404
    assert [client.post(f"/learn/aim/{number}/").status_code for number in (0, 4)] == [404, 404]
