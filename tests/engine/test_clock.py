import pytest

from games.engine import Ending, IllegalAction, Level, TimeControl
from tests.engine.building import do, started, to_roll, win_game

STANDARD = TimeControl(reserve=600, delay=12)


def after_a_turn_of(seconds, clock=STANDARD):
    return do(started(clock=clock), 0, "play", seconds, play="13/10")


@pytest.mark.parametrize(("seconds", "reserve"), [(25, 587), (11, 600)])
def test_only_time_past_the_delay_costs_and_none_is_banked(seconds, reserve):
    state = after_a_turn_of(seconds)
    assert state.clock.reserves == (reserve, 600)
    assert state.deadline == seconds + 612


def test_with_five_seconds_left_sixteen_leaves_one_and_eighteen_loses():
    short = TimeControl(reserve=5, delay=12)
    assert after_a_turn_of(16, short).clock.reserves[0] == 1
    with pytest.raises(IllegalAction, match="still time"):
        do(started(clock=short), None, "expire", 16)
    state = do(started(clock=short), None, "expire", 18)
    assert (state.winner, state.ending) == (1, Ending.TIMEOUT)


def test_a_roll_and_its_play_share_one_delay():
    state = do(do(to_roll(clock=STANDARD), 0, "roll", 10), 0, "play", 20, play="13/10")
    assert state.clock.reserves == (592, 600)


def test_the_doubled_players_clock_runs_while_they_decide():
    state = do(do(to_roll(clock=STANDARD), 0, "double", 2), 1, "take", 32)
    assert (state.clock.reserves, state.clock.running) == ((600, 582), 0)


def test_resigning_a_game_after_eight_seconds_costs_no_reserve():
    state = do(started(clock=STANDARD), 0, "offer_resignation", 8, level=Level.SINGLE)
    assert do(state, 1, "accept_resignation", 9).clock.reserves == (600, 600)


def test_an_offer_to_resign_buys_no_fresh_delay():
    state = do(started(clock=STANDARD), 0, "offer_resignation", 8, level=Level.SINGLE)
    assert do(state, 1, "decline_resignation", 10).deadline == 10 + 4 + 600


def test_a_few_seconds_are_free_between_games():
    assert started(clock=STANDARD).deadline == 612
    assert win_game(started(clock=STANDARD), 1).deadline == 618


def test_a_match_without_a_clock_ends_after_a_week_of_silence():
    assert started().deadline == 7 * 24 * 3600


def test_an_outage_is_given_back_once():
    state = do(started(clock=STANDARD), None, "credit", 100, time=20.0)
    assert state.deadline == 612 + 80
    assert do(state, None, "credit", 100, time=20.0).deadline == 612 + 80


def test_added_time_leaves_a_play_in_flight_valid():
    before = started(clock=STANDARD)
    after = do(before, 0, "add_time", 5, amount=60)
    assert (after.deadline, after.decision) == (672, before.decision)


def paused_at_20():
    asked = do(started(clock=STANDARD, pauses=True), 0, "pause", 10)
    assert asked.deadline == 612
    return do(asked, 1, "pause", 20)


def test_a_pause_needs_both_players_and_stops_play():
    state = paused_at_20()
    with pytest.raises(IllegalAction, match="paused"):
        do(state, 0, "play", 30, play="13/10")
    assert do(do(state, 0, "resume", 1000), 1, "resume", 1010).deadline == 1010 + 592


def test_a_request_to_pause_can_be_refused():
    state = do(do(started(clock=STANDARD, pauses=True), 0, "pause"), 1, "resume")
    assert (state.pause.asking, state.pause.paused) == (None, False)


def test_one_player_cannot_hold_a_pause_for_ever():
    state = do(paused_at_20(), 1, "resume", 100)
    assert state.deadline == 400
    assert do(state, None, "expire", 400).deadline == 400 + 592


def test_players_cannot_lift_a_directors_hold():
    held = do(started(clock=STANDARD, pauses=True), None, "hold", 2)
    assert held.deadline is None
    with pytest.raises(IllegalAction, match="director"):
        do(held, 0, "resume")
    assert do(held, None, "release", 5000).deadline == 5000 + 610
