import pytest

from games.engine import (
    Action,
    Cube,
    Ending,
    IllegalAction,
    Kind,
    Level,
    Phase,
    RuleError,
    Rules,
    ScriptedDice,
    allowed_actions,
    apply,
    new_match,
)
from tests.engine.building import bear_off_last, do, position, started, to_roll, win_game


def refused(state, seat, kind, reason, **more):
    with pytest.raises(IllegalAction, match=reason):
        do(state, seat, kind, **more)


def test_opening_ties_are_thrown_again_and_the_higher_die_plays_both():
    waiting = do(new_match(Rules(5)), 0, "ready")
    state, events = apply(waiting, Action(Kind.READY, 1), ScriptedDice([(4, 4), (2, 6)]))
    assert [event.kind for event in events] == ["ready", "game_started", "opening_tie", "rolled"]
    assert (state.to_act, state.game.dice, state.rolls_dealt) == (1, (2, 6), 2)
    assert allowed_actions(state, 1) == ["play", "offer_resignation", "resign"]
    assert allowed_actions(state, 0) == ["resign"]


def test_a_turn_with_no_legal_play_passes_by_itself():
    state = to_roll(board=position({25: 1}, {1: 2, 2: 2}))
    state, events = apply(state, Action(Kind.ROLL, 0), ScriptedDice([(2, 1)] * 2))
    assert (events[1].kind, events[1].moves, state.to_act, state.phase) == ("played", (), 1, "roll")


def test_actions_out_of_turn_or_order_are_refused():
    refused(started(), 1, "roll", "not your turn")
    refused(started(), 0, "roll", "already rolled")
    refused(started(), 0, "double", "before you roll")
    refused(to_roll(), 0, "play", "Roll the dice first", play="13/10")
    refused(to_roll(), 0, "take", "No double")
    refused(to_roll(), 0, "accept_resignation", "No resignation")
    refused(do(to_roll(), 0, "double"), 1, "roll", "Take or pass")
    refused(new_match(Rules(5)), 0, "roll", "not started")
    refused(started(), 0, "cancel", "already started")


@pytest.mark.parametrize(
    ("theirs", "points"),
    [
        ({6: 14}, 1),
        ({6: 14, 10: 1}, 2),
        ({6: 14, 18: 1}, 2),
        ({6: 14, 19: 1}, 3),
        ({6: 14, 25: 1}, 3),
        ({6: 13, 25: 1}, 1),
    ],
)
def test_singles_gammons_and_backgammons(theirs, points):
    assert bear_off_last(theirs).score == (points, 0)


def test_cubeless_play_still_counts_gammons():
    refused(to_roll(cube=False), 0, "double", "without the cube")
    assert bear_off_last({6: 15}, cube=False).score == (2, 0)


@pytest.mark.parametrize(("seat", "before", "after"), [(0, (4, 1), (5, 1)), (1, (1, 4), (1, 5))])
def test_a_pass_costs_the_value_before_the_offer(seat, before, after):
    state = do(do(to_roll(7, before, seat), seat, "double"), 1 - seat, "pass")
    assert (state.score, state.last_game.how, state.game.number) == (after, "pass", 2)


def test_a_gammon_with_the_cube_on_64_is_128():
    assert bear_off_last({6: 15}, length=0, cube_at=(64, 1)).score == (128, 0)


def test_the_cube_goes_past_64():
    state = do(do(to_roll(0, cube_at=(64, 0)), 0, "double"), 1, "take")
    assert state.game.cube == Cube(128, 1)


def test_the_taker_owns_the_cube():
    state = do(do(to_roll(), 0, "double"), 1, "take")
    assert (state.game.cube, state.to_act) == (Cube(2, 1), 0)
    refused(state, 0, "double", "opponent owns the cube")


def test_no_double_after_the_last_checker_is_off():
    refused(bear_off_last({6: 14}, score=(4, 0)), 1, "double", "match is over")
    refused(bear_off_last({6: 14}), 0, "double", "before you roll")


def test_no_double_by_a_player_whom_the_present_value_would_give_the_match():
    refused(to_roll(7, (5, 2), 0, (2, 0)), 0, "double", "already wins you the match")
    assert "double" in allowed_actions(to_roll(7, (5, 2), 1, (2, 1)), 1)


def test_only_the_game_after_first_needing_one_point_is_crawford():
    state, seen = started(3), []
    for winner in (0, 0, 1, 1):
        state = win_game(state, winner)
        seen.append((state.score, state.game.crawford))
    assert seen == [((1, 0), False), ((2, 0), True), ((2, 1), False), ((2, 2), False)]


def test_no_cube_in_the_crawford_game_and_again_after_it():
    crawford = win_game(started(2), 0)
    refused(do(crawford, 0, "play", play="13/10"), 1, "double", "Crawford")
    after = win_game(win_game(win_game(started(3), 0), 0), 1)
    assert "double" in allowed_actions(do(after, 0, "play", play="13/10"), 1)


def test_points_past_the_length_earn_nothing():
    state = bear_off_last({6: 15}, score=(3, 0), cube_at=(2, 1))
    assert (state.score, state.last_game.value, state.last_game.points) == ((5, 0), 4, 2)
    assert (state.phase, state.winner, state.ending) == (Phase.FINISHED, 0, Ending.PLAYED)


def test_jacoby_counts_gammons_only_once_the_cube_has_turned():
    assert bear_off_last({6: 15}, length=0, jacoby=True).score == (1, 0)
    assert bear_off_last({6: 15}, length=0, jacoby=True, cube_at=(2, 1)).score == (4, 0)


def test_a_beaver_redoubles_and_keeps_the_cube():
    state = do(do(to_roll(0, beavers=True), 0, "double"), 1, "beaver")
    assert (state.game.cube, state.to_act) == (Cube(4, 1), 0)
    refused(do(to_roll(0), 0, "double"), 1, "beaver", "not allowed")


@pytest.mark.parametrize(
    "rules",
    [
        {"length": 26},
        {"length": -1},
        {"length": 5, "jacoby": True},
        {"length": 0, "beavers": True, "cube": False},
    ],
)
def test_impossible_rules_are_refused(rules):
    with pytest.raises(RuleError):
        Rules(**rules)


def test_unlimited_play_stops_between_games_only():
    refused(to_roll(0), 0, "stop", "between games")
    refused(started(5), 0, "stop", "played to its end")
    state = do(win_game(started(0), 1), 0, "stop")
    assert (state.phase, state.winner, state.score) == (Phase.FINISHED, 1, (0, 1))
    assert do(started(0), 1, "stop").winner is None


def test_an_accepted_resignation_is_worth_its_level_times_the_cube():
    offered = do(to_roll(7, cube_at=(2, 0)), 0, "offer_resignation", level=Level.GAMMON)
    assert allowed_actions(offered, 1) == ["accept_resignation", "decline_resignation", "resign"]
    assert do(offered, 1, "accept_resignation").score == (0, 4)


def test_a_declined_offer_can_only_be_raised_until_the_next_turn():
    state = do(do(started(), 0, "offer_resignation", level=Level.GAMMON), 1, "decline_resignation")
    refused(state, 0, "offer_resignation", "Offer more", level=Level.GAMMON)
    state = do(do(state, 0, "offer_resignation", level=Level.BACKGAMMON), 1, "decline_resignation")
    assert allowed_actions(state, 0) == ["play", "resign"]
    state = do(do(do(state, 0, "play", play="13/10"), 1, "roll"), 1, "play", play="13/10")
    assert "offer_resignation" in allowed_actions(state, 0)


def test_resigning_the_match_needs_no_consent_and_no_turn():
    state = do(to_roll(7, (2, 3)), 1, "resign")
    assert (state.winner, state.ending, state.score) == (0, Ending.RESIGNED, (7, 3))


def test_a_compulsory_match_cannot_be_cancelled():
    waiting = new_match(Rules(5, compulsory=True))
    assert allowed_actions(waiting, 0) == ["ready", "resign"]
    assert do(waiting, 0, "resign").ending is Ending.FORFEIT


def test_penalty_points_start_the_score_and_can_make_the_first_game_crawford():
    waiting = do(new_match(Rules(3)), 1, "penalty", amount=2)
    state = do(do(waiting, 0, "ready"), 1, "ready")
    assert (state.score, state.game.crawford) == ((0, 2), True)
    assert do(waiting, 1, "penalty", amount=1).winner == 1
