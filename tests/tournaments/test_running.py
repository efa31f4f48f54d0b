"""From an empty tournament to its places, through the API."""

import hashlib

import pytest
from django.core.management import CommandError, call_command

from analysis.evaluator import engine_installed
from analysis.queries import tallies_of
from analysis.services.reviewing import review_next_game
from games import services as games
from games.engine import Kind
from games.models import Match
from ratings import services as ratings
from tests.support.playing import reloaded, take_turn
from tests.tournaments.desk import ENDING_FORMATS, call, let_time_pass, ratings_table
from tournaments.models import Leg
from tournaments.services import upkeep


@pytest.mark.parametrize("format_", ENDING_FORMATS)
@pytest.mark.embedded_only
def test_every_format_runs_to_a_champion_on_its_defaults(event, format_):
    desk = event(format_, "ABCDE").finish()
    state = desk.state
    assert state["status"] == "finished"
    assert {p["status"] for p in state["pairings"]} <= {"finished", "bye"}
    assert sorted(desk.places) == list("ABCDE")
    assert [name for name, place in desk.places.items() if place == 1] == ["A"]
    assert {str(e): e.place for e in desk.model.entries.all()} == desk.places
    assert all(p["match"] for p in state["pairings"] if p["status"] == "finished")


def test_an_online_knockout_fills_by_itself(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd], round_rules=[{"round": -1, "length": 9}])
    assert [(p["players"], p["status"], p["winner"]) for p in desk.state["pairings"]] == [
        (["ann", None], "bye", "ann"),
        (["bob", "cyd"], "ready", None),
        (["ann", None], "pending", None),
    ]
    assert "Your match against cyd is ready" in bob.notifications.first().text
    desk.play(cyd, bob)
    assert (desk.match(bob, cyd).length, desk.match(ann, cyd).length) == (5, 9)
    desk.play(cyd, ann)
    assert desk.places == {"cyd": 1, "ann": 2, "bob": 3}
    assert ratings_table()["bob"] == pytest.approx(1500 - 22.360680)
    assert ann.notifications.first().text == "Club night: won by cyd."


def test_pulling_results_again_changes_nothing(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd])
    desk.play(bob, cyd)
    upkeep.pull_results()
    assert Match.objects.count() == Leg.objects.count() == 2


def test_a_no_show_forfeits_and_moves_no_rating(event, ann, bob, monkeypatch):
    desk = event("knockout", [ann, bob], no_show_minutes=3)
    games.act(desk.match(ann).id, bob, Kind.READY)
    let_time_pass(2, monkeypatch)
    assert desk.pairing(ann)["late"]
    let_time_pass(1, monkeypatch)
    assert (desk.places, desk.pairing(ann)["walkover"]) == ({"bob": 1, "ann": 2}, True)
    assert ratings_table() == {}


@pytest.mark.parametrize(("length", "steps"), [(5, 3), (7, 4)])
def test_lateness_costs_a_point_in_five_minutes_and_then_the_match(
    event, ann, bob, monkeypatch, length, steps
):
    desk = event("knockout", [ann, bob], match_length=length, late_penalty=True)
    games.act(desk.match(ann).id, bob, Kind.READY)
    for step in range(1, steps):
        let_time_pass(5, monkeypatch)
        assert desk.match(ann).state.score == (0, step)
    let_time_pass(5, monkeypatch)
    assert desk.places == {"bob": 1, "ann": 2}


def test_seeding_by_rating_gives_the_best_player_the_bye(event, club, ann, bob, cyd):
    ratings.set_starting_ratings(club, {cyd: 1700, bob: 1600})
    assert event("knockout", [ann, bob, cyd], seeding="rating").live == [("bob", "ann")]


def test_a_random_draw_can_be_checked_from_its_published_seed(event):
    desk = event("knockout", "ABCD", seeding="random")
    seed = desk.state["draw_seed"]
    one, two, three, four = sorted(
        "ABCD", key=lambda n: hashlib.sha256(f"{seed}:{n}".encode()).digest()
    )
    assert desk.live == [(one, four), (two, three)]


def test_length_and_clock_go_by_flight_and_round(event):
    rules = [
        {"flight": "consolation", "round": -1, "length": 4},
        {"round": -1, "length": 9},
        {"flight": "consolation", "length": 3},
    ]
    pairings = event("consolation", "ABCDEFGH", round_rules=rules).state["pairings"]
    assert {(p["flight"], p["round"]): p["length"] for p in pairings} == {
        ("main", 1): 5, ("main", 2): 5, ("main", 3): 9,
        ("consolation", 1): 3, ("consolation", 2): 3, ("consolation", 3): 4,
    }  # fmt: skip


def test_a_series_opens_match_after_match_until_one_has_a_majority(event, ann, bob):
    desk = event("knockout", [ann, bob], round_rules=[{"best_of": 3, "clock": "speed"}])
    assert desk.match(ann).state.rules.clock.delay == 10
    desk.play(ann, bob)
    desk.play(bob, ann)
    assert (desk.pairing(ann)["score"], desk.pairing(ann)["status"]) == ([1, 1], "ready")
    desk.rule([ann], "correct", winner="ann", number=2)
    assert (desk.pairing(ann)["score"], desk.places["ann"]) == ([2, 0], 1)
    assert Match.objects.filter(status="cancelled").count() == 1


def test_swiss_rounds_can_wait_for_the_director(event):
    desk = event("swiss", "ABCD", auto_rounds=False)
    desk.do("rounds", 409)
    desk.beat("A", "C")
    desk.beat("B", "D")
    upkeep.pull_results()
    assert desk.live == []
    desk.do("rounds")
    assert set(map(frozenset, desk.live)) == {frozenset("AB"), frozenset("CD")}


def test_online_and_over_the_board_matches_mix(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd, "Guest"], mode="online")
    assert [bool(desk.pairing(p)["match"]) for p in (ann, bob)] == [False, True]
    desk.rule([bob], "move", mode="over_the_board")
    assert (desk.pairing(bob)["match"], desk.pairing(bob)["over_the_board"]) == (None, True)
    desk.rule([ann], "move", 400, mode="online")


def test_a_directors_word_moves_only_the_clubs_list(event, club, ann, bob):
    desk = event("knockout", [ann, bob], mode="over_the_board")
    assert desk.beat(bob, ann, score=[5, 2])["score"] == [2, 5]
    assert (ratings_table(), set(ratings_table(club))) == ({}, {"ann", "bob"})


def test_a_result_that_both_players_give_moves_the_sites_list(event, api_of, ann, bob, cyd):
    desk = event("knockout", [ann, bob], mode="over_the_board")
    desk.rule([ann], "result", 403, api_of(cyd), winner="ann")
    for _ in range(2):
        reported = desk.rule([ann], "result", api=api_of(ann), winner="ann", score=[5, 1])
    assert (reported["status"], reported["report"]["by"]) == ("ready", "ann")
    confirmed = desk.rule([ann], "result", api=api_of(bob), winner="ann")
    assert (confirmed["winner"], confirmed["score"]) == ("ann", [5, 1])
    assert set(ratings_table()) == {"ann", "bob"}


def test_players_who_disagree_go_to_the_director(event, api_of, director, ann, bob):
    desk = event("knockout", [ann, bob], mode="over_the_board")
    desk.rule([ann], "result", api=api_of(ann), winner="ann")
    desk.rule([ann], "dispute", 409, api_of(ann))
    assert desk.rule([ann], "result", api=api_of(bob), winner="bob")["report"]["disputed"]
    assert "disputed" in director.notifications.first().text
    desk.beat(bob, ann)
    assert (desk.places["bob"], ratings_table()) == (1, {})


def test_players_cannot_report_a_match_that_is_played_on_the_site(event, api_of, ann, bob):
    event("knockout", [ann, bob]).rule([ann], "result", 403, api_of(ann), winner="ann")


def test_a_result_sent_twice_counts_once_and_cannot_overwrite(event):
    desk = event("knockout", "AB")
    desk.beat("A", "B")
    desk.beat("A", "B")
    assert "correct" in desk.rule("AB", "result", 409, winner="B")["detail"]
    assert Match.objects.get().results.count() == 1


@pytest.mark.parametrize(
    "body",
    [
        {"winner": "Z"},
        {},
        *({"winner": "A", "score": s} for s in ([3, 3], [6, 5], [5], [5, -1], "5-1")),
    ],
)
@pytest.mark.embedded_only
def test_a_bad_result_is_refused(event, body):
    desk = event("knockout", "AB")
    desk.rule("AB", "result", 400, **body)
    assert desk.live == [("A", "B")]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"format": "lottery"}, "format"),
        ({"match_length": 26}, "match_length"),
        ({"format": "lives", "lives": 5}, "lives"),
        ({"entry_limit": 300}, "256"),
        ({"starts_at": "0026-01-05T19:00:00Z"}, "year"),
        ({"weekly": True}, "start time"),
        ({"min_rating": 1600, "max_rating": 1500}, "lowest rating"),
        ({"round_rules": [{"round": 0}]}, "from 1"),
        ({"round_rules": [{"best_of": 2}]}, "best_of"),
        ({"tie_breaks": ["buchholz", "buchholz"]}, "twice"),
        ({"time_zone": "Mars"}, "time zone"),
    ],
)
@pytest.mark.embedded_only
def test_bad_settings_name_their_cause(api_of, director, club, settings, cause):
    body = {"club": club.slug, "name": "Night", "format": "knockout", "match_length": 5} | settings
    assert cause in call(api_of(director), "tournaments/", 400, **body)["detail"]


def test_after_the_start_lengths_can_change_but_not_the_format(event):
    desk = event("knockout", "ABC")
    call(desk.api, f"tournaments/{desk.id}/", 409, "patch", format="swiss")
    call(desk.api, f"tournaments/{desk.id}/", method="patch", match_length=3)
    desk.beat("B", "C")
    assert [desk.pairing(*names)["length"] for names in ("BC", "AB")] == [5, 3]


def test_exported_names_stay_text(event):
    desk = event("round_robin", ["=cmd()", "@you"]).finish()
    standings, results = (
        desk.api.get(f"/api/v1/tournaments/{desk.id}/{sheet}.csv")
        .content.decode("utf-8-sig")
        .splitlines()
        for sheet in ("standings", "results")
    )
    assert standings[1].startswith("1,'=cmd(),1,1,0")
    assert ",'=cmd(),'@you,5,Club night,Round 1" in results[1]


def play_and_analyse(desk, *players):
    """A few random moves, judged by the real engine. Gives the match and each side's PR."""
    match = desk.begin(*players)
    for _ in range(11):
        take_turn(match)
    games.act(match.id, players[0], Kind.RESIGN)
    match = reloaded(match)
    upkeep.pull_results()
    status = desk.state["status"]
    while review_next_game():
        pass
    upkeep.pull_results()
    return match, [tally.pr for tally in tallies_of(match)], status


@pytest.mark.skipif(not engine_installed(), reason="no analysis engine is installed")
@pytest.mark.embedded_only
def test_a_ubc_match_counts_once_it_has_been_analysed(event, ann, bob):
    desk = event("round_robin", [ann, bob], match_length=1, ubc=True, tie_breaks=["pr"])
    match, prs, status_before = play_and_analyse(desk, ann, bob)
    assert (status_before, desk.state["status"]) == ("running", "finished")
    rows = {row["player"]: row for row in desk.state["standings"]}
    for player, pr in zip(match.players, prs, strict=True):
        assert rows[player.name]["points"] == (player == match.result.winner) + (pr == min(prs))
        assert rows[player.name]["tie_breaks"][0]["value"] == pytest.approx(pr, abs=0.001)
    assert desk.state["standings"][0]["player"] == match.players[prs.index(min(prs))].name


@pytest.mark.skipif(not engine_installed(), reason="no analysis engine is installed")
def test_a_ubc_match_with_no_moves_gives_only_the_point_for_the_win(event, ann, bob):
    desk = event("round_robin", [ann, bob], ubc=True)
    assert desk.beat(bob, ann)["score"] == [0, 1]


def test_a_numbered_result_of_a_series_is_not_counted_twice(event):
    desk = event("knockout", "AB", round_rules=[{"best_of": 3}])
    desk.beat("A", "B", number=1)
    desk.rule("AB", "result", 409, winner="A", number=1)
    assert desk.beat("B", "A", number=2)["score"] == [1, 1]


@pytest.mark.tampers
def test_check_data_notices_a_bracket_that_its_results_do_not_give(event):
    tournament = event("knockout", "ABC").finish().model
    call_command("check_data")
    tournament.entries.filter(place=1).update(place=2)
    tournament.pairings.filter(round=2).update(winner=None)
    with pytest.raises(CommandError, match="Disagreements found: 2"):
        call_command("check_data")
