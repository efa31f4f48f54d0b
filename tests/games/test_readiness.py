"""A live clock starts only when both players are at the board."""

from datetime import timedelta

import pytest

from accounts import presence
from games import services
from games.engine import Kind, Rules, State, TimeControl
from games.engine.codec import decode
from games.services import readiness
from tests.support.playing import reloaded

CLOCK = TimeControl(reserve=600, delay=12)


def come(match, player):
    """Open the match's page and press the button. Gives what closes the page."""
    connection = presence.arrive(player.pk, match.topic)
    services.act(match.id, player, Kind.READY, on_page=True)
    return lambda: presence.leave(connection, match.topic)


def come_and_go(match, player):
    come(match, player)()
    readiness.check_presence(match.id)


def unread(player):
    return [line.text for line in player.notifications.filter(read=False)]


@pytest.fixture
def challenge(ann, bob):
    return services.challenge(ann, bob, Rules(5, clock=CLOCK), rated=True)


@pytest.fixture
def fixture(time, ann, bob):
    rules, ready_by = Rules(5, clock=CLOCK, compulsory=True), time.now + timedelta(seconds=5)
    return services.create_match([ann, bob], rules, rated=True, ready_by=ready_by)


def test_whoever_left_is_called_back_and_the_clock_waits_for_them(challenge, ann, bob):
    come(challenge, ann)()
    come(challenge, bob)
    state = reloaded(challenge).state
    assert (state.ready, state.turned_up) == ((False, True), (True, True))
    assert unread(ann) == ["bob is waiting for you at the board."]
    come(challenge, ann)
    match = reloaded(challenge)
    assert (match.status, unread(ann)) == ("playing", [])
    assert services.replay(match) == match.state


def test_nobody_is_called_back_to_an_empty_board(challenge, ann, bob):
    come_and_go(challenge, ann)
    come_and_go(challenge, bob)
    assert unread(ann) == ["bob waited for you at the board, and has left."]


def test_closing_one_of_two_tabs_is_not_leaving(challenge, ann):
    presence.arrive(ann.pk, challenge.topic)
    come_and_go(challenge, ann)
    assert reloaded(challenge).state.ready == (True, False)


def test_a_page_that_is_long_out_of_sight_counts_as_left(challenge, ann):
    come(challenge, ann)
    readiness.step_away(challenge.id, 0)
    assert reloaded(challenge).state.ready == (False, False)


@pytest.mark.parametrize("clock", [TimeControl(0, 86400), None])
def test_without_a_live_clock_nobody_has_to_stay(ann, bob, clock):
    match = services.challenge(ann, bob, Rules(5, clock=clock), rated=True)
    come_and_go(match, ann)
    come(match, bob)
    assert reloaded(match).status == "playing"


def test_a_crash_takes_a_ready_back_and_costs_no_time_to_turn_up(time, fixture, bob):
    come(fixture, bob)
    time.up_for(1)
    readiness.check_all_presence()
    assert reloaded(fixture).state.ready == (False, True)
    time.down_for(100)
    readiness.check_all_presence()
    match = reloaded(fixture)
    assert match.state.ready == (False, False)
    assert (match.deadline - time.now).total_seconds() == pytest.approx(4, abs=0.001)


def test_a_site_that_has_just_restarted_takes_nobody_for_present(challenge, ann, bob, monkeypatch):
    come(challenge, ann)
    monkeypatch.setattr(presence, "PROCESS", "the next")
    presence.forget_other_processes()
    come(challenge, bob)
    assert reloaded(challenge).status == "waiting"


def test_one_who_came_and_went_beats_one_who_never_came(time, fixture, bob):
    come_and_go(fixture, bob)
    time.up_for(6)
    services.sweep()
    assert (reloaded(fixture).result.ending, reloaded(fixture).result.winner) == ("forfeit", bob)


def test_two_who_missed_each_other_can_still_play_after_the_no_show_time(time, fixture, ann, bob):
    come_and_go(fixture, ann)
    come(fixture, bob)
    time.up_for(6)
    services.sweep()
    come(fixture, ann)
    assert reloaded(fixture).status == "playing"


def test_a_state_stored_without_the_newer_fields_knows_who_turned_up():
    clock = {"delay": 12, "reserves": [600, 600]}
    stored = {"rules": {"length": 5}, "clock": clock, "ready": [False, True]}
    assert decode(State, stored).turned_up == (False, True)
