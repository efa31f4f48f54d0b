"""What a player finds in their inbox after being away from a match."""

import pytest

from accounts import presence
from games import services
from games.engine import Kind, Rules, TimeControl
from games.services import upkeep
from moderation import services as moderation
from tests.support.playing import play_out, start_match


def inbox(player):
    return [line.text for line in player.notifications.all()]


def test_a_loss_on_time_takes_the_place_of_your_turn(time, ann, bob):
    match = start_match(ann, bob, Rules(3, clock=TimeControl(reserve=0, delay=30)))
    [winner] = {ann, bob} - {loser := match.to_act}
    time.up_for(25)
    upkeep.remind_absent_players()
    assert inbox(loser) == [f"It is your turn against {winner}."]
    time.up_for(6)
    services.sweep()
    assert inbox(loser) == [f"You lost your match against {winner} on time."]
    assert inbox(winner) == [f"You won your match: {loser} ran out of time."]


@pytest.mark.parametrize("watching", [True, False])
def test_only_somebody_who_missed_the_end_is_told_of_it(ann, bob, watching):
    match = start_match(ann, bob)
    presence.arrive(bob.pk, match.topic if watching else "")
    services.act(match.id, ann, Kind.RESIGN)
    assert inbox(ann) == []
    assert inbox(bob) == ([] if watching else ["You won your match: ann resigned."])


def test_the_score_is_given_from_the_readers_side(ann, bob):
    result = play_out(start_match(ann, bob)).result
    assert inbox(result.loser) == [f"You lost your match against {result.winner}, 0–1."]


def test_a_challenge_that_comes_to_nothing_leaves_no_invitation_behind(time, ann, bob):
    services.act(services.challenge(ann, bob, Rules(1), rated=True).id, ann, Kind.CANCEL)
    assert (inbox(ann), inbox(bob)) == ([], [])
    services.act(services.challenge(ann, bob, Rules(1), rated=True).id, bob, Kind.CANCEL)
    assert (inbox(ann), inbox(bob)) == (["bob declined your challenge."], [])
    services.set_ready_by(services.challenge(ann, bob, Rules(1), rated=True), time.now)
    time.up_for(1)
    services.sweep()
    assert "did not start in time" in inbox(ann)[0] and inbox(bob) == []


def test_chat_that_was_left_waits_in_the_inbox_until_the_match_is_opened(ann, bob, cyd, client_of):
    match = start_match(ann, bob)
    unread = bob.notifications.filter(read=False)
    services.say(match.id, cyd, "Hit it!")
    assert not unread.exists()
    services.say(match.id, ann, "Hello")
    services.say(match.id, ann, "Tonight?")
    assert unread.get().text == "ann wrote in your match: “Tonight?”"
    assert client_of(bob).get(unread.get().url).context["chat_left"]
    assert not unread.exists()


def test_nobody_is_told_of_chat_that_they_saw_or_blocked(ann, bob):
    match = start_match(ann, bob)
    presence.arrive(ann.pk, match.topic)
    moderation.block(bob, ann)
    for player in (ann, bob):
        services.say(match.id, player, "Lucky")
    assert not any("Lucky" in line for line in inbox(ann) + inbox(bob))
