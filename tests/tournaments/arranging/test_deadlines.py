"""Who wins a match that was not played in time, and what a director can do before that."""

import pytest

from accounts.services import require_player
from tests.tournaments.arranging.weeks import at, written
from tests.tournaments.desk import call
from tests.tournaments.outputs import form, inbox


@pytest.fixture(params=["cup", "league"])
def week(request, event, ann, bob):
    if request.param == "cup":
        return event("knockout", [ann, bob], days_per_round=7)
    return event("round_robin", [ann, bob], deadline=written(at(7)))


@pytest.mark.parametrize("effort", ["propose", "play"])
def test_whoever_tried_wins_against_somebody_who_only_wrote(effort, week, do, clock, ann, bob):
    do(bob, week, effort, times=[written(at(1))])
    do(ann, week, "messages", text="Some day")
    clock.to(6, 23)
    assert week.pairing(ann)["winner"] is None
    clock.to(7)
    assert (week.pairing(ann)["winner"], week.pairing(ann)["walkover"]) == ("bob", True)
    assert "bob wins at the deadline" in week.log[0][0]
    assert not [line for line in inbox(ann) if "offers" in line or "left." in line or "yet" in line]


def test_both_forfeit_if_neither_tried(week, clock, ann):
    clock.to(6)
    assert any("deadline is" in line or "1 match to play" in line for line in inbox(ann))
    clock.to(7)
    assert (week.pairing(ann)["status"], week.pairing(ann)["winner"]) == ("finished", None)
    assert not any("deadline is" in line or "to play" in line for line in inbox(ann))


def test_it_waits_for_the_director_if_both_tried(
    week, do, arrange, clock, client_of, director, ann, bob
):
    for player, day in ((ann, 1), (bob, 2)):
        do(player, week, "propose", times=[written(at(day))])
    clock.to(7), clock.to(9, 1)
    assert (week.pairing(ann)["status"], week.pairing(ann)["overdue"]) == ("ready", True)
    assert ["past its deadline" in line for line in inbox(director)] == [True]
    do(ann, week, "propose", 409, times=[written(at(10))])
    client = client_of(director)
    client.post(*form(client.get(f"/tournaments/{week.id}/console/").text, "3 more days"))
    assert (week.pairing(ann)["deadline"], inbox(director)) == (written(at(12)), [])
    arrange(week, ann, bob, 11)


def test_an_unanswered_report_goes_to_the_director(week, do, clock, ann):
    do(ann, week, "result", winner="ann")
    clock.to(8)
    assert week.pairing(ann)["overdue"] and week.pairing(ann)["report"]


def test_a_match_agreed_for_the_last_minute_is_played_out(cup, arrange, clock, ann, bob):
    arrange(cup, ann, bob, 7)
    clock.to(7), clock.to(7, 0, 10)
    assert not cup.pairing(ann)["overdue"]
    cup.play(bob, ann)
    assert cup.places["bob"] == 1


def test_a_bot_always_tries_and_takes_the_first_time(event, do, clock, ann, bob):
    bot = require_player("BeginnerBot")
    ignored, arranged = (event("knockout", [each, bot], days_per_round=7) for each in (ann, bob))
    answer = do(bob, arranged, "propose", times=[written(at(2)), written(at(1))])
    assert answer["scheduled_at"] == written(at(1))
    clock.to(7)
    assert ignored.pairing(ann)["winner"] == "BeginnerBot"


def test_a_replay_gets_a_new_deadline_and_forgets_who_tried(cup, do, clock, ann):
    do(ann, cup, "propose", times=[written(at(1))])
    clock.to(8)
    cup.rule([ann], "void", confirm=True)
    clock.to(9)
    assert (cup.pairing(ann)["status"], cup.pairing(ann)["deadline"]) == ("ready", written(at(12)))
    clock.to(12)
    assert (cup.pairing(ann)["status"], cup.pairing(ann)["winner"]) == ("finished", None)


def test_a_swiss_pairs_its_next_round_at_the_deadline(event, do, clock, ann, bob, cyd, director):
    desk = event("swiss", [ann, bob, cyd, director], days_per_round=7)
    for player in (ann, bob):
        do(player, desk, "propose", times=[written(at(1))])
    clock.to(7)
    second = desk.pairing(ann, bob)
    assert (second["round"], second["deadline"]) == (2, written(at(14)))


def test_a_director_sees_who_is_behind_and_nudges_only_them(
    event, do, arrange, person, ann, bob, cyd
):
    dan = person("dan")
    desk = event("knockout", [ann, bob, cyd, dan], days_per_round=7)
    arrange(desk, bob, cyd, 1)
    do(ann, desk, "propose", times=[written(at(1))])
    rows = call(desk.api, f"tournaments/{desk.id}/arrangements/", method="get")["results"]
    efforts = {side["player"]: side["efforts"] for row in rows for side in row["sides"]}
    assert efforts == {"ann": ["offered"], "dan": [], "bob": ["offered"], "cyd": ["agreed"]}
    for nudge in (lambda: desk.rule([ann], "nudge"), lambda: desk.do("nudge")):
        dan.notifications.all().delete()
        nudge()
        assert [each for each in (ann, bob, cyd, dan) if "asks you" in " ".join(inbox(each))] == [
            dan
        ]
    pairings = desk.do("extend", days=2)["pairings"]
    assert [each["deadline"] for each in pairings] == [written(at(days)) for days in (9, 9, 14)]


def test_nobody_forfeits_for_having_a_guest_as_opponent(event, do, clock, ann):
    desk = event("knockout", [ann, *"BCD"], days_per_round=7)
    assert "no account" in do(ann, desk, "propose", 409, times=[written(at(1))])["detail"]
    clock.to(8)
    assert [each["overdue"] for each in desk.state["pairings"]] == [True, True, False]


def test_a_later_deadline_for_a_league_reopens_what_was_overdue(event, do, clock, ann, bob):
    desk = event("round_robin", [ann, bob], deadline=written(at(7)))
    do(ann, desk, "result", winner="ann")
    clock.to(8)
    call(desk.api, f"tournaments/{desk.id}/", method="patch", deadline=written(at(20)))
    assert (desk.pairing(ann)["overdue"], desk.pairing(ann)["deadline"]) == (False, written(at(20)))
    assert "past its deadline" not in " ".join(inbox(bob))


def test_a_series_that_is_half_played_goes_to_the_director(event, arrange, clock, ann, bob):
    desk = event("knockout", [ann, bob], days_per_round=7, round_rules=[{"best_of": 3}])
    arrange(desk, ann, bob, 1)
    clock.to(1)
    desk.play(ann, bob)
    assert desk.pairing(ann)["scheduled_at"] is None
    clock.to(7)
    assert desk.pairing(ann)["overdue"]
