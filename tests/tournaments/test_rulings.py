"""What a director puts right, and what follows from it."""

import random

import pytest

from games.models import Match
from ratings import services as ratings
from tests.support.playing import reloaded
from tests.tournaments.desk import ENDING_FORMATS, call, ratings_table
from tests.tournaments.outputs import inbox
from tournaments.draws import FORMATS
from tournaments.models import Leg


def test_a_correction_reseats_matches_that_have_not_begun(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd])
    desk.play(bob, cyd)
    final = desk.match(ann, bob)
    desk.rule([bob, cyd], "correct", winner="cyd", reason="Wrong way round")
    assert (desk.live, reloaded(final).status) == ([("ann", "cyd")], "cancelled")
    assert desk.log[0] == ("bob – cyd was corrected: cyd won.", "Wrong way round")
    revision = desk.match(bob, cyd).result
    assert (revision.revision, revision.author.name, revision.reason) == (
        2,
        "dora",
        "Wrong way round",
    )


def test_a_correction_lists_the_later_matches_that_it_would_void(event, club):
    desk = event("consolation", "ABCD").finish()
    before = desk.state
    refusal = desk.rule("AD", "correct", 409, winner="D")
    assert refusal["code"] == "confirm"
    assert "A – B will be void" in refusal["detail"]
    assert "D – C will be void" in refusal["detail"]
    assert desk.state == before
    desk.rule("AD", "correct", winner="D", confirm=True)
    assert (desk.state["status"], desk.live) == ("running", [("D", "B"), ("A", "C")])
    assert not desk.model.entries.exclude(place=None)
    assert {name for name, value in ratings_table(club).items() if value > 1500} == {"D", "B"}


def test_a_correction_asks_before_it_stops_a_match_in_play(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd])
    desk.play(bob, cyd)
    final = desk.begin(ann, bob)
    assert "in play" in desk.rule([bob, cyd], "correct", 409, winner="cyd")["detail"]
    assert reloaded(final).status == "playing"


def test_in_swiss_a_correction_changes_the_table_but_no_pairing(event):
    desk = event("swiss", "ABCD", rounds=2).finish()
    before = [p["players"] for p in desk.state["pairings"]]
    desk.rule("AC", "correct", winner="C")
    assert [p["players"] for p in desk.state["pairings"]] == before
    assert desk.places["C"] == 1


def test_a_void_match_is_replayed_in_a_bracket_and_counts_for_nobody_in_a_table(event, club):
    bracket, table = event("knockout", "AB").finish(), event("round_robin", "AB").finish()
    for desk in (bracket, table):
        desk.rule("AB", "void", 409)
        desk.rule("AB", "void", confirm=True)
    assert (bracket.live, table.pairing("A")["status"]) == ([("A", "B")], "void")
    assert (table.places, ratings_table(club)) == ({"A": 2, "B": 2}, {})


def test_a_ruling_changes_who_goes_on_but_not_who_won(event, club):
    desk = event("knockout", "ABC")
    desk.beat("B", "C")
    desk.rule("BC", "advance", player="C")
    desk.entry("B", "disqualify", confirm=True)
    assert desk.live == [("A", "C")]
    assert ratings_table(club)["B"] > 1500


def test_both_can_forfeit(event):
    desk = event("knockout", "ABCD")
    desk.rule("AD", "forfeit")
    desk.rule("BC", "forfeit", player="B")
    assert (desk.state["status"], desk.places["C"], Match.objects.count()) == ("finished", 1, 0)


def test_a_forfeit_calls_off_the_open_match_and_can_be_undone(event, ann, bob):
    desk = event("knockout", [ann, bob])
    match = desk.match(ann)
    desk.rule([ann], "forfeit", player="ann")
    assert reloaded(match).status == "cancelled"
    desk.rule([ann], "void", confirm=True)
    assert desk.match(ann).status == "waiting"


def test_a_latecomer_takes_the_bye_of_a_player_who_is_still_waiting(event):
    desk = event("consolation", "ABCDE")
    desk.do("latecomers", guest="Late", reason="Bus")
    assert ("A", "Late") in desk.live
    desk.beat("B", "C")
    refusal = desk.do("latecomers", 409, guest="Later", opponent="B", reason="Bus")
    assert "B – C will be void" in refusal["detail"]
    assert len(desk.finish().places) == 6


def test_a_full_draw_has_no_room_for_a_latecomer(event):
    assert (
        "substitute"
        in event("knockout", "AB").do("latecomers", 409, guest="L", reason="Bus")["detail"]
    )


def test_a_latecomer_joins_a_running_swiss(event):
    desk = event("swiss", "ABCDE", rounds=2)
    desk.do("latecomers", guest="F", reason="Bus")
    desk.do("latecomers", guest="G", reason="Bus")
    assert ("E", "F") in desk.live
    played = {
        row["player"]: row["wins"] + row["losses"] for row in desk.finish().state["standings"]
    }
    assert (played["F"], played["G"]) == (2, 1)


def test_a_swiss_round_missed_earns_nothing(event):
    desk = event("swiss", "ABCDEF", rounds=3, auto_rounds=False)
    for pair in desk.live:
        desk.beat(*pair)
    desk.entry("A", "withdraw", confirm=True)
    desk.do("rounds")
    for pair in desk.live:
        desk.beat(*pair)
    desk.entry("A", "reinstate")
    call(desk.api, f"tournaments/{desk.id}/", method="patch", auto_rounds=True)
    (row,) = (row for row in desk.finish().state["standings"] if row["player"] == "A")
    assert (row["wins"], row["losses"]) == (2, 0)


def test_a_substitute_takes_over_the_place_but_not_the_played_matches(event, person, ann, bob, cyd):
    desk, eve = event("knockout", [ann, bob, cyd]), person("eve")
    desk.play(bob, cyd)
    desk.entry(bob, "substitute", 409, player="ann")
    desk.entry(bob, "substitute", player="eve")
    desk.play(eve, ann)
    assert desk.places["eve"] == 1
    assert desk.match(eve, cyd).result.winner == bob


def test_a_player_can_withdraw_but_not_to_escape_a_match(event, api_of, person, ann, bob, cyd):
    eve = person("eve")
    desk = event("consolation", [ann, bob, cyd, eve])
    desk.begin(ann, eve)
    assert "resign" in desk.entry(ann, "withdraw", 409, api_of(ann), confirm=True)["detail"]
    assert "bob – cyd will be a walkover" in desk.entry(bob, "withdraw", 409, api_of(bob))["detail"]
    desk.entry(bob, "withdraw", api=api_of(bob), confirm=True)
    assert desk.pairing(bob)["winner"] == "cyd"


@pytest.mark.parametrize(
    ("format_", "after"), [("knockout", ["BD", "AC"]), ("swiss", ["BC", "AD"])]
)
def test_two_players_can_change_places_until_one_has_played(event, format_, after):
    desk = event(format_, "ABCD")
    desk.rule("A", "swap", player="A", other="B")
    assert desk.live == list(map(tuple, after))
    desk.beat(*after[0])
    desk.rule(after[1], "swap", 409, player="A", other="B")


def test_time_is_added_to_the_wait_and_then_to_the_clock(event, ann, bob):
    desk = event("knockout", [ann, bob])
    ready_by = desk.match(ann).state.ready_by
    desk.rule([ann], "add-time", seconds=60)
    assert desk.match(ann).state.ready_by == pytest.approx(ready_by + 60, abs=0.01)
    desk.begin(ann, bob)
    desk.rule([ann], "add-time", player="bob", seconds=90)
    assert desk.match(ann).state.clock.reserves == (600, 690)


def test_pausing_stops_the_clocks_and_opens_no_match(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd])
    match = desk.begin(bob, cyd)
    desk.rule([bob], "pause")
    assert reloaded(match).deadline is None
    desk.rule([bob], "resume")
    assert reloaded(match).deadline
    desk.do("pause", reason="Dinner")
    assert reloaded(match).deadline is None
    desk.beat(bob, cyd)
    assert desk.pairing(ann, bob)["match"] is None
    desk.do("resume")
    assert desk.pairing(ann, bob)["match"]


def test_a_match_that_is_put_off_waits_for_its_players(event, api_of, ann, bob):
    desk = event("knockout", [ann, bob])
    assert desk.rule([ann], "put-off")["match"] is None
    first, second = (desk.rule([ann], "play", api=api_of(p))["match"] for p in (ann, bob))
    assert first == second
    desk.play(bob, ann)
    assert desk.places["bob"] == 1


def test_penalty_points_beyond_half_the_length_lose_the_match(event, ann, bob):
    desk = event("knockout", [ann, bob])
    desk.rule([ann], "penalty", player="ann", points=2)
    assert desk.match(ann).state.score == (0, 2)
    desk.rule([ann], "penalty", player="ann", points=1)
    assert desk.places["bob"] == 1


def test_cancelling_calls_off_play_and_tells_everybody(event, ann, bob):
    desk = event("knockout", [ann, bob])
    match = desk.begin(ann, bob)
    desk.do("announcements", text="Leave the building")
    desk.do("cancel", 409, reason="Fire")
    desk.do("cancel", 400, confirm=True)
    assert desk.do("cancel", reason="Fire", confirm=True)["status"] == "cancelled"
    assert reloaded(match).status == "cancelled"
    assert inbox(ann) == [
        "Club night: cancelled. Fire",
        "Your match against bob was called off.",
        "Club night: Leave the building",
    ]


@pytest.mark.embedded_only
@pytest.mark.parametrize("format_", ENDING_FORMATS)
def test_after_any_repairs_the_event_ends_and_ratings_equal_a_rebuild(event, club, person, format_):
    rng = random.Random(format_)
    desk = event(format_, [person(f"p{n}") for n in range(6)], last_chance=True, third_place=True)
    state = desk.state
    for _ in range(16):
        pairing = rng.choice(
            [p for p in state["pairings"] if all(p["players"])] or state["pairings"]
        )
        name = rng.choice(pairing["players"]) or "p0"
        action = rng.choice(
            ["result"] * 5 + ["correct"] * 3 + ["void", "forfeit", "advance", "swap"]
        )
        path = f"pairings/{pairing['id']}/{action}"
        if rng.random() < 0.15:
            entry = rng.choice(state["entries"])
            path = f"entries/{entry['id']}/{rng.choice(['withdraw', 'reinstate'])}"
        body = {"winner": name, "player": name, "other": "p5", "reason": "Why not", "confirm": True}
        assert desk.api.post(f"/api/v1/{path}/", body).status_code in (200, 400, 409)
        ratings.pull_results()
        open_legs = Leg.objects.filter(receipt=None)
        assert {leg.match for leg in open_legs} == set(Match.objects.filter(status="waiting"))
        for leg in open_legs:
            assert leg.match.players == [entry.player for entry in leg.pairing.sides]
        state = desk.state
        if FORMATS[format_].shows_seeds:
            live = [n for p in state["pairings"] if p["status"] == "ready" for n in p["players"]]
            assert len(live) == len(set(live))
    assert len(desk.finish().places) == 6
    incremental = ratings_table(club)
    ratings.rebuild(club)
    assert ratings_table(club) == incremental != {}
