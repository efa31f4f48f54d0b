import pytest
from django.db import connection, transaction

from common.errors import Conflict, Forbidden, Invalid, NotFound
from games import services
from games.engine import Kind, Level, Rules, TimeControl
from tests.support import statements
from tests.support.playing import play_out, reloaded, start_match, take_turn


def other(match):
    return match.players[1 - match.state.to_act]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_log_replays_to_the_stored_state(ann, bob, seed):
    match = start_match(ann, bob, Rules(2, clock=TimeControl(600, 12)))
    match = take_turn(match)
    services.add_time(match, ann, 30)
    services.act(match.id, match.to_act, Kind.DOUBLE, match.state.decision)
    services.act(match.id, other(match), Kind.PASS, match.state.decision + 1)
    match = play_out(match, seed)
    assert services.replay(match) == match.state
    assert list(match.log.values_list("sequence", flat=True)) == list(range(1, match.sequence + 1))
    games = list(match.games.all())
    assert (games[0].how, games[0].cube, games[1].crawford) == ("pass", 1, True)
    assert [
        sum(game.points for game in games if game.winner == seat) for seat in (0, 1)
    ] == match.score
    assert match.results.get().winner == match.players[match.state.winner]


def test_a_refused_action_changes_nothing(ann, bob, cyd):
    match = start_match(ann, bob)
    decision = match.state.decision
    for error, player, kind, given, play in [
        (Invalid, match.to_act, Kind.PLAY, decision, "bar/20"),
        (Invalid, other(match), Kind.ROLL, decision, ""),
        (Invalid, match.to_act, Kind.PLAY, None, "13/7"),
        (Invalid, match.to_act, Kind.CALL_OFF, decision, ""),
        (Conflict, match.to_act, Kind.PLAY, decision - 1, "13/7"),
        (Forbidden, cyd, Kind.RESIGN, decision, ""),
    ]:
        with pytest.raises(error):
            services.act(match.id, player, kind, given, play=play)
    after = reloaded(match)
    assert (after.state, after.log.count()) == (match.state, match.sequence)


def test_a_late_roll_is_stale_even_when_it_is_legal_again(ann, bob):
    match = take_turn(start_match(ann, bob))
    roller, decision = match.to_act, match.state.decision
    match = take_turn(match)
    while match.to_act != roller or match.state.game.dice:
        match = take_turn(match)
    with pytest.raises(Conflict):
        services.act(match.id, roller, Kind.ROLL, decision)


def test_added_time_does_not_void_a_decision_in_flight(ann, bob):
    match = start_match(ann, bob, Rules(1, clock=TimeControl(60, 12)))
    services.add_time(match, ann, 60)
    state = services.act(
        match.id, match.to_act, Kind.OFFER_RESIGNATION, match.state.decision, level=Level.SINGLE
    )
    assert state["offer"]["kind"] == "resignation"
    assert state["to_act"] != state["on_roll"]


def test_a_seed_counts_only_before_the_start(ann, bob):
    match = services.create_match([ann, bob], Rules(1), rated=True)
    with pytest.raises(Invalid, match="letters and digits"):
        services.act(match.id, ann, Kind.READY, seed="a:b")
    services.act(match.id, ann, Kind.READY, seed="first")
    with pytest.raises(Invalid, match="already ready"):
        services.act(match.id, ann, Kind.READY, seed="second")
    services.act(match.id, bob, Kind.READY)
    assert reloaded(match).player_seeds == ["first", "none"]


def test_a_private_match_does_not_exist_for_a_stranger(ann, bob, cyd):
    with pytest.raises(NotFound):
        services.act(start_match(ann, bob, private=True).id, cyd, Kind.RESIGN)


def test_an_action_takes_three_queries_however_long_the_match(ann, bob):
    match = start_match(ann, bob, Rules(25))
    for __ in range(40):
        match = take_turn(match)
    while match.state.game.dice:
        match = take_turn(match)
    player = match.to_act
    services.record_heartbeat()
    services.sweep()
    # Lock, log and store (PostgreSQL joins the last two), and the transaction's savepoint.
    with statements.sent() as sent:
        services.act(match.id, player, Kind.ROLL, match.state.decision)
    assert len(sent) == (2 if connection.vendor == "postgresql" else 3) + 2


def test_an_action_that_was_rolled_back_leaves_no_trace_in_the_next(ann, bob):
    match = start_match(ann, bob)
    with transaction.atomic():
        take_turn(match)
        transaction.set_rollback(True)
    assert services.find_match(match.id, None).state == match.state
    assert take_turn(match).state == services.find_match(match.id, None).state != match.state
