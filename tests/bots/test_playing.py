"""Bots as players on the site."""

import signal
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.services import require_player
from bots import services
from bots.levels import LEVELS
from games import services as games
from games.engine import Kind, Position, Rules, legal_plays
from games.models import Match
from ratings.queries import rating_of
from tests.analysis.engines import needs_engine
from tests.support.playing import reloaded, start_match, take_turn
from tests.support.services import wait_for


@pytest.fixture
def bots_turn(ann):
    services.enrol_bots()
    match = start_match(ann, require_player("ClubBot"), Rules(1))
    return match if match.to_act.is_bot else take_turn(match)


def test_each_level_is_a_player_with_a_fixed_rating(db):
    services.enrol_bots()
    for level in LEVELS:
        rating = rating_of(require_player(level.name))
        assert (rating.player.is_bot, rating.fixed, rating.value) == (True, True, level.rating)


@needs_engine
def test_a_turn_that_is_queued_twice_is_taken_once(bots_turn):
    decision = bots_turn.state.decision
    for _ in range(2):
        services.take_turn(bots_turn.pk, decision)
    assert reloaded(bots_turn).state.decision == decision + 1


@needs_engine
def test_a_resignation_while_the_bot_thinks_is_no_error(bots_turn, ann, monkeypatch):
    def slow_choice(*question, choose=services.choose):
        games.act(bots_turn.pk, ann, Kind.RESIGN)
        return choose(*question)

    monkeypatch.setattr(services, "choose", slow_choice)
    services.take_turn(bots_turn.pk, bots_turn.state.decision)
    assert reloaded(bots_turn).result.winner.is_bot


def test_a_turn_whose_task_was_lost_is_found_again(bots_turn):
    Match.objects.update(updated_at=timezone.now() + timedelta(minutes=1))
    assert services.overdue_turns() == []
    Match.objects.update(updated_at=timezone.now() - timedelta(minutes=1))
    assert services.overdue_turns() == [(bots_turn.pk, bots_turn.state.decision)]


def test_with_no_engine_the_site_says_what_to_install(bots_turn, ann, client_of, monkeypatch):
    monkeypatch.setenv("BGSITE_ENGINE", "none")
    assert "apt install gnubg" in client_of(ann).get("/bots/").text
    assert client_of(ann).get("/api/v1/bots/").json()["results"] == []
    services.take_turn(bots_turn.pk, bots_turn.state.decision)
    assert reloaded(bots_turn).status == Match.Status.CANCELLED
    assert "no engine" in ann.notifications.get().text


@needs_engine
def test_the_page_shows_each_levels_strength_and_starts_a_match(ann, client_of):
    services.enrol_bots()
    page = " ".join(client_of(None).get("/bots/").text.split())
    assert all(f"{level.rating}" in page and f"PR {level.pr:.1f}" in page for level in LEVELS)
    terms = {"bot": "ExpertBot", "length": 3, "clock": "none", "cube": "on"}
    assert "/signin/" in client_of(None).post("/bots/", terms).url
    response = client_of(ann).post("/bots/", terms)
    match = Match.objects.get()
    assert response.url.startswith(match.get_absolute_url())
    assert ([player.name for player in match.players], match.length) == (["ann", "ExpertBot"], 3)
    offered_next = client_of(ann).get("/bots/").context["form"].initial
    assert (offered_next["bot"], offered_next["length"]) == ("ExpertBot", 3)


@needs_engine
def test_a_bot_plays_a_match_through_celery_and_a_crash(own_site):
    person = own_site.person()
    names = [bot["name"] for bot in person.get("bots/")["results"]]
    assert names == [level.name for level in LEVELS]
    state = person.act(person.challenge(names[1]), "ready")

    def my_turn():
        now = person.state(state)
        return now if now["to_act"] != names[1] else None

    crashed = False
    while (state := wait_for(my_turn, 60, "the bot to act"))["status"] == "playing":
        if "roll" in state["actions"]:
            person.act(state, "roll")
            continue
        play = legal_plays(Position.from_id(state["position_id"]), tuple(state["dice"]))[0]
        person.act(state, "play", play=str(play))
        if not crashed:
            own_site.restart(signal.SIGKILL)
            crashed = True
    assert (state["ending"], max(state["score"])) == ("played", 1)
