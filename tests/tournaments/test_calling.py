"""Nobody is called to two matches at once, and no table has two."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from activity.models import Fact
from tournaments.draws.calling import Candidate, Hold, calls
from tournaments.draws.forecast import Job, finishes
from tournaments.models import Leg

from .desk import call, in_days, let_time_pass


def tables_of(desk):
    return {p["table"]: tuple(p["players"]) for p in desk.state["pairings"] if p["table"]}


def waiting(desk):
    held = (p for p in desk.state["pairings"] if p["hold"])
    return {tuple(p["players"]): p["waits_for"] or p["hold"] for p in held}


def test_a_second_event_waits_for_its_players_and_starts_by_itself(event):
    main, side = event("knockout", "ABCD"), event("knockout", "BCEF")
    assert (side.live, waiting(side)) == ([], {("B", "F"): ["B"], ("C", "E"): ["C"]})
    main.beat("B", "C")
    assert side.live == [("B", "F"), ("C", "E")]
    main.beat("A", "D")
    assert (main.live, waiting(main)) == ([], {("A", "B"): ["B"]})
    side.beat("F", "B")
    assert main.live == [("A", "B")]


def test_the_main_event_gets_a_player_whom_both_want(event):
    main, side = event("knockout", "ABCD"), event("knockout", "AB")
    main.beat("A", "D")
    main.beat("B", "C")
    assert (main.live, waiting(side)) == ([("A", "B")], {("A", "B"): ["A", "B"]})
    main.do("cancel", reason="Fire", confirm=True)
    assert side.live == [("A", "B")]


def test_a_side_event_gives_way_although_it_started_first(event):
    side, main = event("knockout", "ABCD", side_event=True), event("knockout", "AB")
    side.beat("A", "D")
    side.beat("B", "C")
    assert (main.live, side.live) == ([("A", "B")], [])


def test_nobody_waits_for_a_match_that_was_left_last_night(event, monkeypatch):
    event("knockout", "AB")
    tonight = event("knockout", "AC")
    assert (tonight.live, event("knockout", "BD", calls_busy_players=True).live) == (
        [],
        [("B", "D")],
    )
    let_time_pass(12 * 60, monkeypatch)
    assert tonight.live == [("A", "C")]


def test_a_player_is_kept_for_a_main_match_that_waits_for_their_opponent():
    found = calls([Candidate(1, "main", [1, 2]), Candidate(2, "side", [1, 3])], {2}, {})
    assert [(each.hold, each.awaited) for each in found.values()] == [
        (Hold.PLAYERS, (2,)),
        (Hold.PLAYERS, (1,)),
    ]


@pytest.mark.both_setups
def test_an_online_match_opens_only_once_its_players_are_free(event, ann, bob, cyd, client_of):
    main, side = event("knockout", [ann, bob]), event("knockout", [ann, cyd])
    assert side.pairing(ann, cyd)["match"] is None
    assert "Waiting for ann" in client_of(cyd).get(f"/tournaments/{side.id}/").text
    page = client_of(cyd).get(f"/pairings/{side.pairing_id((ann, cyd))}/").text
    assert f'href="/pairings/{main.pairing_id((ann, bob))}/"' in page
    main.play(ann, bob)
    assert side.pairing(ann, cyd)["match"]


def test_a_pairing_over_days_counts_only_while_it_is_in_play(event, ann, bob, cyd, api_of):
    cup = event("knockout", [ann, bob], days_per_round=7)
    first = event("knockout", [ann, cyd])
    first.play(ann, cyd)
    cup.rule((ann, bob), "play", api=api_of(ann))
    cup.begin(ann, bob)
    second = event("knockout", [ann, cyd])
    assert waiting(second) == {("ann", "cyd"): ["ann"]}
    cup.beat(ann, bob)
    assert second.live == [("ann", "cyd")]


def test_a_match_waits_past_its_agreed_time_for_a_busy_player(
    event, ann, bob, cyd, api_of, monkeypatch
):
    cup, time = event("knockout", [ann, bob], days_per_round=7), in_days(0.01)
    cup.rule((ann, bob), "propose", api=api_of(ann), times=[time])
    cup.rule((ann, bob), "agree", api=api_of(bob), time=time)
    night = event("knockout", [ann, cyd], mode="over_the_board")
    let_time_pass(15, monkeypatch)
    assert (waiting(cup), Leg.objects.count()) == ({("ann", "bob"): ["ann"]}, 0)
    night.beat(ann, cyd)
    let_time_pass(1, monkeypatch)
    assert (waiting(cup), cup.pairing(ann, bob)["match"] is None) == ({}, False)


def test_boards_take_tables_and_a_pair_waits_for_either_of_its_people(event):
    teams = event("knockout", mode="over_the_board", team_size=2, tables=1)
    doubles = event("knockout", doubles=True, mode="over_the_board")
    for desk, sides in ((teams, ("AB", "CD")), (doubles, ("AE", "FG"))):
        for names in sides:
            desk.do("entries", team=names, guests=list(names))
        desk.do("start")
    boards = teams.state["pairings"][0]["boards"]
    assert [(board["table"], board["hold"]) for board in boards] == [(1, None), (None, "table")]
    assert waiting(doubles) == {("AE", "FG"): ["A"]}
    teams.beat("A", "C")
    assert (doubles.live, teams.pairing("B", "D")["table"]) == ([("AE", "FG")], 1)


def test_tables_are_given_as_they_come_free_and_can_be_changed(event):
    desk = event("knockout", "ABCDEFGH", tables=3)
    assert (list(tables_of(desk)), waiting(desk)) == ([1, 2, 3], {("C", "F"): "table"})
    desk.beat("D", "E")
    assert tables_of(desk)[2] == ("C", "F")
    desk.rule("CF", "table", table=1)
    assert tables_of(desk) == {1: ("C", "F"), 2: ("A", "H"), 3: ("B", "G")}
    assert "from 1 to 3" in desk.rule("CF", "table", 400, table=4)["detail"]


def test_a_series_keeps_its_table(event):
    desk = event("knockout", "ABCD", tables=1, round_rules=[{"best_of": 3}])
    desk.beat("A", "D")
    assert tables_of(desk) == {1: ("A", "D")}


def test_a_match_that_is_to_be_played_after_all_waits_for_a_table(event):
    desk = event("knockout", "ABCD", tables=1)
    desk.entry("D", "withdraw", confirm=True)
    desk.entry("D", "reinstate", confirm=True)
    assert (tables_of(desk), waiting(desk)) == ({1: ("B", "C")}, {("A", "D"): "table"})


def test_a_player_is_told_the_table_and_cannot_report_before_being_called(
    event, ann, bob, api_of, client_of
):
    desk = event("knockout", [ann, "C", bob, "Ben Roy"], tables=1, match_length=9)
    assert (
        "You play Ben Roy at table 1, to 9" in client_of(ann).get(f"/tournaments/{desk.id}/").text
    )
    assert Fact.objects.get(kind="pairing.called").data["table"] == 1
    assert desk.beat(bob, "C", api=api_of(bob), expect=409)["code"] == "not_called"


def test_a_slip_is_undone_without_a_reason_unless_somebody_has_played_on(event):
    desk = event("knockout", "ABCD")
    desk.beat("D", "A")
    call(desk.api, f"pairings/{desk.pairing_id('AD')}/undo/")
    assert desk.live == [("A", "D"), ("B", "C")]
    desk.rule("AD", "undo", 409)
    desk.finish()
    assert "A – B will be void" in desk.rule("AD", "undo", 409)["detail"]
    desk.rule("AB", "undo")
    assert (desk.state["status"], desk.live) == ("running", [("A", "B")])


def test_a_match_played_on_the_site_is_no_slip(event, ann, bob):
    desk = event("knockout", [ann, bob])
    desk.play(ann, bob)
    assert "entered by hand" in desk.rule((ann, bob), "undo", 409)["detail"]


@pytest.mark.parametrize(("tables", "matches"), [(4, 3), (2, 4), (1, 7)])
def test_fewer_tables_make_a_later_finish(event, tables, matches):
    finish = event("knockout", "ABCDEFGH", tables=tables).state["expected_finish"]
    left = datetime.fromisoformat(finish) - timezone.now()
    assert abs(left - timedelta(minutes=49 * matches)) < timedelta(minutes=9)


def test_a_forecast_waits_for_a_shared_player_and_for_the_end_of_a_break():
    jobs = [Job("main", ("a",), (), 60, [1, 2], 1), Job("side", ("a",), (), 30, [1, 3], 1)]
    assert finishes(jobs, 2, float) == {"main": 60, "side": 90}
    assert finishes(jobs, 2, lambda at: 120 if 50 <= at < 120 else at) == {"main": 60, "side": 150}
