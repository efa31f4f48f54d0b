from datetime import timedelta

import pytest

from accounts.services import create_bot
from common.errors import Conflict
from games import services
from games.engine import Kind, Level, Rules, TimeControl
from games.heartbeat import Processes
from games.models import Outage
from games.services import upkeep
from tests.support.playing import reloaded, start_match, take_turn

TEN_SECONDS = Rules(3, clock=TimeControl(reserve=5, delay=5))


def offer(match):
    return services.act(
        match.id, match.to_act, Kind.OFFER_RESIGNATION, match.state.decision, level=Level.SINGLE
    )


def test_the_sweep_ends_a_match_once_and_not_early(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(9)
    services.sweep()
    assert reloaded(match).status == "playing"
    time.up_for(2)
    services.sweep()
    services.sweep()
    result = match.results.get()
    assert (result.ending, result.loser, result.rated) == ("timeout", match.to_act, True)


def test_a_late_action_loses_on_time_and_the_loss_is_kept(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(11)
    with pytest.raises(Conflict, match="Time ran out"):
        offer(match)
    assert reloaded(match).result.ending == "timeout"


def test_nobody_loses_on_time_while_the_site_is_down(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(9)
    time.down_for(600)
    services.sweep()
    services.record_heartbeat()
    services.record_heartbeat()
    services.sweep()
    after = reloaded(match)
    assert (after.status, after.sequence) == ("playing", match.sequence + 1)
    assert (after.deadline - time.now).total_seconds() == pytest.approx(1, abs=0.001)
    assert services.replay(after) == after.state


def test_an_action_that_beats_the_first_heartbeat_after_an_outage_is_in_time(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(2)
    time.down_for(600)
    assert offer(match)["status"] == "playing"


def test_a_bot_never_loses_on_time(time, ann):
    bot = create_bot("SlowBot")
    match = start_match(ann, bot, TEN_SECONDS)
    if match.to_act == ann:
        match = take_turn(match)
    time.up_for(30)
    services.sweep()
    assert take_turn(match).status == "playing"


@pytest.mark.parametrize("somebody_came", [True, False])
def test_a_no_show_forfeits_unrated(time, ann, bob, somebody_came):
    ready_by = time.now + timedelta(seconds=5)
    match = services.create_match(
        [ann, bob], Rules(5, compulsory=True), rated=True, ready_by=ready_by
    )
    if somebody_came:
        services.act(match.id, bob, Kind.READY)
    time.up_for(6)
    services.sweep()
    result = match.results.get()
    assert (result.ending, result.winner, result.rated) == (
        "forfeit",
        bob if somebody_came else None,
        False,
    )


def test_an_outage_puts_back_the_time_to_be_ready_by(time, ann, bob):
    ready_by = time.now + timedelta(seconds=5)
    match = services.create_match(
        [ann, bob], Rules(5, compulsory=True), rated=True, ready_by=ready_by
    )
    time.up_for(1)
    time.down_for(100)
    services.record_heartbeat()
    services.sweep()
    assert (reloaded(match).deadline - ready_by).total_seconds() == pytest.approx(100, abs=0.001)


def test_an_unanswered_challenge_lapses_without_a_result(time, ann, bob):
    match = services.create_match(
        [ann, bob], Rules(5), rated=True, ready_by=time.now + timedelta(seconds=1)
    )
    time.up_for(2)
    services.sweep()
    assert (reloaded(match).status, match.results.count()) == ("cancelled", 0)


def test_an_absent_player_is_told_once_that_it_is_their_turn(time, ann, bob):
    match = start_match(ann, bob)
    unread = match.to_act.notifications.filter(read=False)
    upkeep.remind_absent_players()
    assert not unread.exists()
    time.down_for(30)
    upkeep.remind_absent_players()
    assert unread.get().text.startswith("It is your turn against")
    take_turn(match)
    assert not unread.exists()


def seconds_left(match, time):
    return pytest.approx((reloaded(match).deadline - time.now).total_seconds(), abs=0.001)


def test_an_outage_before_the_first_heartbeat_is_given_back(time, ann, bob):
    swept, played = (start_match(ann, bob, TEN_SECONDS) for __ in range(2))
    time.down_for(600)
    assert offer(played)["status"] == "playing"
    services.record_heartbeat()
    services.sweep()
    assert seconds_left(swept, time) == 10


@pytest.mark.parametrize("heartbeat_came_first", [True, False])
def test_an_action_after_a_short_outage_does_not_pay_for_it(time, ann, bob, heartbeat_came_first):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(1)
    time.down_for(8)
    if heartbeat_came_first:
        services.record_heartbeat()
    assert offer(match)["clock"]["reserve"][match.state.to_act] == 5


def test_a_directors_ruling_does_not_cost_a_clock_its_outage(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(1)
    time.down_for(600)
    services.add_time(match, match.to_act, 30)
    assert seconds_left(match, time) == 39


def test_two_outages_between_sweeps_are_given_back_and_the_time_between_is_not(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    for __ in range(2):
        time.up_for(3)
        time.down_for(100)
        services.record_heartbeat()
    time.up_for(1)
    services.sweep()
    assert seconds_left(match, time) == 3
    assert services.replay(reloaded(match)) == reloaded(match).state
    assert not Outage.objects.exists()


def test_time_that_ran_out_before_an_outage_stays_out(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(11)
    time.down_for(100)
    services.record_heartbeat()
    services.sweep()
    assert reloaded(match).result.ending == "timeout"


def test_a_clock_stops_when_the_action_arrives(time, ann, bob):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(7)
    arrived = time.now
    time.up_for(20)
    action = match.to_act, Kind.OFFER_RESIGNATION, match.state.decision
    services.act(match.id, *action, level=Level.SINGLE, arrived=arrived)
    after = reloaded(match)
    assert after.state.clock.reserves[match.state.to_act] == pytest.approx(3, abs=0.001)
    assert services.replay(after) == after.state


def test_a_silent_web_process_stops_the_clocks_until_its_players_can_reach_another(time, ann, bob):
    match, processes = start_match(ann, bob, TEN_SECONDS), Processes()
    for second in range(20):
        time.down_for(1)
        processes.hear({"process": processes.own_name, "well": True})
        processes.hear({"process": "the other", "well": second < 3})
        services.record_heartbeat(processes.all_heard_at())
        services.sweep()
    assert seconds_left(match, time) == 10 - 3 - 2


def test_refused_actions_do_not_have_an_outage_given_back_again(time, ann, bob, committed, caplog):
    match = start_match(ann, bob, TEN_SECONDS)
    time.up_for(1)
    time.down_for(8)
    with committed():
        for __ in range(3):
            with pytest.raises(Conflict):
                services.act(match.id, match.to_act, Kind.ROLL, decision=999)
        offer(match)
    assert match.log.filter(action__kind="credit").count() == 1
    assert caplog.text.count("got back") == 1
