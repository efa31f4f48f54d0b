"""Those who leave, are thrown out or never come win nothing by it, and cost nobody a place."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import services as games
from games.engine import Kind
from tests.tournaments.desk import call, in_days, let_time_pass
from tests.tournaments.outputs import form, honours, inbox, page, sheet


def knockout_players(desk):
    return [
        p["players"] for p in desk.state["pairings"] if (p["flight"], p["round"]) == ("main", 1)
    ]


def finish_group(desk, members):
    """The earlier letter wins each match."""
    while ready := [
        p["players"]
        for p in desk.state["pairings"]
        if p["group"] and p["status"] == "ready" and p["players"][0] in members
    ]:
        desk.beat(*sorted(ready[0]))


def race_points(desk, club):
    dates = {"starts_on": in_days(-1)[:10], "ends_on": in_days(1)[:10]}
    race = call(desk.api, "races/", club=club.slug, name="Race", **dates)
    return {row["player"]: row["points"] for row in race["standings"]}


@pytest.mark.parametrize("action", ["withdraw", "disqualify"])
def test_the_next_player_qualifies_when_a_groups_winner_leaves(event, action):
    desk = event("groups", "ABCDEF", group_size=3)
    finish_group(desk, "ADE")
    desk.entry("A", action, confirm=True)
    finish_group(desk, "BCF")
    assert set(map(frozenset, knockout_players(desk))) == {frozenset("DC"), frozenset("BE")}
    desk.entry("A", "reinstate")
    assert set(map(frozenset, knockout_players(desk))) == {frozenset("AC"), frozenset("BD")}


def test_a_leavers_seat_is_refilled_without_undoing_a_knockout_match(event):
    desk = event("groups", "ABCDEFGHIJKL", group_size=3)
    for members in ("AHI", "BGJ", "CFK"):
        finish_group(desk, members)
    pair = next(p for p in knockout_players(desk) if all(p))
    desk.beat(*pair)
    group = next(g for g in ("AHI", "BGJ", "CFK") if pair[0] in g)
    (leaver,) = set(group[:2]) - set(pair)
    before = knockout_players(desk)
    desk.entry(leaver, "withdraw", confirm=True)
    assert knockout_players(desk) == [[group[2] if n == leaver else n for n in p] for p in before]
    assert desk.pairing(*pair)["winner"] == pair[0]


def test_once_the_groups_are_over_a_leaver_gives_a_walkover(event):
    desk = event("groups", "ABCDEF", group_size=3)
    finish_group(desk, "ADE")
    finish_group(desk, "BCF")
    desk.entry("A", "withdraw", confirm=True)
    assert desk.pairing("A", "C")["walkover"]


def test_a_disqualified_winners_title_goes_to_the_runner_up(event, club):
    desk = event("consolation", "ABCD")
    for pair in ("AD", "BC", "AB"):
        desk.beat(*pair)
    assert (honours(page(desk)), desk.places) == (
        {"Champion": ["A"]},
        {"A": 1, "B": 2, "C": None, "D": None},
    )
    desk.entry("A", "disqualify", confirm=True)
    assert honours(page(desk)) == {"Champion": ["B"]}
    desk.beat("C", "D")
    desk.entry("C", "disqualify", confirm=True)
    assert honours(page(desk, "wall/")) == {"Champion": ["B"], "Consolation": ["D"]}
    assert set(race_points(desk, club)) == {"B", "D"}


def test_a_double_forfeit_in_the_final_keeps_every_place_within_the_field(event):
    desk = event("knockout", "ABCD", third_place=True)
    for pair in ("AD", "BC", "CD"):
        desk.beat(*pair)
    desk.rule("AB", "forfeit")
    assert (desk.places, honours(page(desk))) == ({"A": 2, "B": 2, "C": 3, "D": 4}, {})


def test_a_swiss_from_which_all_withdraw_has_no_winner(event, club, client_of):
    desk = event("swiss", "ABCD", rounds=3)
    for name in "ABC":
        desk.entry(name, "withdraw", confirm=True)
    assert (desk.state["status"], set(desk.places.values())) == ("finished", {4})
    assert (honours(page(desk)), race_points(desk, club)) == ({}, {})
    assert "won by" not in client_of(None).get("/tournaments/").text


def test_a_no_show_earns_no_point_for_taking_part(event, club):
    desk = event("knockout", "ABCD")
    desk.rule("AD", "forfeit", player="D")
    assert set(race_points(desk.finish(), club)) == {"A", "B", "C"}


def test_an_early_leavers_results_count_for_nobody(event):
    desk = event("round_robin", "ABCD", deadline=in_days(9))
    desk.beat("D", "A")
    assert "will not count" in desk.entry("D", "withdraw", 409)["detail"]
    desk.entry("D", "withdraw", confirm=True)
    for pair in ("AB", "AC", "BC"):
        desk.beat(*pair)
    rows = [
        (r["Place"], r["Name"], r["Wins"], r["Losses"], r["Status"])
        for r in sheet(desk, "standings")
    ]
    assert rows == [
        ("1", "A", "2", "0", ""),
        ("2", "B", "1", "1", ""),
        ("3", "C", "0", "2", ""),
        ("4", "D", "0", "0", "Withdrawn"),
    ]
    assert not desk.pairing("A", "D")["counts"]
    desk.entry("D", "reinstate")
    assert desk.pairing("A", "D")["counts"] and len(desk.live) == 2


def test_a_leaver_who_has_played_half_their_matches_keeps_their_results(event):
    desk = event("round_robin", "ABC")
    desk.beat("B", "C")
    desk.entry("B", "withdraw", confirm=True)
    assert {r["player"]: r["wins"] for r in desk.state["standings"]} == {"A": 1, "B": 1, "C": 0}


def test_an_earlier_leaver_does_not_make_the_next_one_seem_to_have_played_too_little(event):
    desk = event("round_robin", list("ABCD"), deadline=in_days(3))
    desk.entry("D", "withdraw", confirm=True)
    desk.beat("A", "B")
    desk.beat("A", "C")
    assert "under half" not in desk.entry("A", "withdraw", 409)["detail"]
    assert "under half" in desk.entry("B", "withdraw", 409)["detail"]


def test_a_swiss_no_show_is_withdrawn_and_can_come_back_into_the_bye(
    event, client_of, person, director, ann, bob, cyd, monkeypatch
):
    eve = person("eve")
    desk = event("swiss", [ann, bob, cyd, eve], rounds=3, no_show_minutes=3)
    games.act(desk.match(ann, cyd).id, ann, Kind.READY)
    desk.play(bob, eve)
    let_time_pass(3, monkeypatch)
    assert "did not turn up" in inbox(cyd)[0] and "cyd did not turn up" in inbox(director)[0]
    assert (len(desk.live), desk.pairing(eve)["status"]) == (1, "bye")
    assert "Put back in" in client_of(director).get(f"/tournaments/{desk.id}/console/").text
    client = client_of(cyd)
    client.post(*form(client.get(f"/tournaments/{desk.id}/").text, "I am here"))
    assert ("eve", "cyd") in desk.live


def test_only_a_no_show_can_put_themselves_back_in(event, api_of, ann, bob, cyd):
    desk = event("swiss", [ann, bob, cyd], rounds=3)
    desk.entry(cyd, "disqualify", confirm=True)
    desk.entry(cyd, "reinstate", 403, api_of(cyd))


def test_a_swiss_forfeit_withdraws_unless_the_director_says_that_they_stay(event):
    desk = event("swiss", "ABCDEF", rounds=3)
    desk.rule("AD", "forfeit", player="D")
    desk.rule("BE", "forfeit", player="E", stays_in=True)
    assert [e["player"] for e in desk.state["entries"] if e["status"] != "entered"] == ["D"]
    desk.rule("AD", "void", replay=True, confirm=True)
    assert ("A", "D") in desk.live


def test_a_bye_counts_once_its_round_is_over(event):
    desk = event("swiss", "ABC", rounds=3, auto_rounds=False)
    assert [row["wins"] for row in desk.state["standings"]] == [0, 0, 0]
    desk.beat("A", "B")
    assert {row["player"]: row["wins"] for row in desk.state["standings"]} == {
        "A": 1,
        "C": 1,
        "B": 0,
    }


def test_those_who_are_ruled_on_are_told_why(event, ann, bob, cyd):
    desk = event("knockout", [ann, bob, cyd])
    desk.entry(cyd, "disqualify", confirm=True, reason="Loaded dice")
    assert "Club night: you were disqualified. Loaded dice" in inbox(cyd)
    assert "Club night: cyd has left, and gives a walkover." in inbox(bob)
    desk.rule([ann, bob], "put-off", reason="Closing time")
    assert "Club night: ann – bob is put off. Closing time" in inbox(ann)


@pytest.fixture
def league(api_of, director, club):
    """Two divisions of three guests, and a way to read who is in each next season."""
    api = api_of(director)
    body = {"guests": list("abcdef"), "division_size": 3, "mode": "over_the_board"}
    made = call(api, "leagues/", club=club.slug, name="Winter", deadline=in_days(30), **body)
    return api, f"leagues/{made['id']}/", [division["id"] for division in made["divisions"]]


def next_season(api, path):
    divisions = call(api, f"{path}seasons/", deadline=in_days(60))["divisions"]
    states = [
        call(api, f"tournaments/{d['id']}/", method="get") for d in divisions if d["season"] == 2
    ]
    fields = {s["name"]: "".join(sorted(e["player"] for e in s["entries"])) for s in states}
    return [fields[name] for name in sorted(fields)]


def test_a_division_in_which_nobody_played_has_no_champion_and_promotes_nobody(league, monkeypatch):
    api, path, divisions = league
    call(api, f"{path}start/")
    let_time_pass(31 * 24 * 60, monkeypatch)
    for division in divisions:
        assert "No match was played" in api.get(f"/tournaments/{division}/").text
    assert "↑" not in api.get(f"/{path}").text
    assert next_season(api, path) == ["abc", "def"]


def test_a_withdrawn_player_counts_among_the_relegated(league):
    api, path, divisions = league
    call(api, f"{path}start/")
    entries = call(api, f"tournaments/{divisions[0]}/", method="get")["entries"]
    leaver = next(entry for entry in entries if entry["player"] == "a")
    call(api, f"entries/{leaver['id']}/withdraw/", reason="Moved away", confirm=True)
    for division in divisions:
        for pairing in call(api, f"tournaments/{division}/", method="get")["pairings"]:
            if pairing["status"] == "ready":
                call(api, f"pairings/{pairing['id']}/result/", winner=min(pairing["players"]))
    assert next_season(api, path) == ["bcd", "ef"]


def test_a_season_cannot_start_after_its_deadline(league, client_of, director, monkeypatch):
    api, path, __ = league
    let_time_pass(31 * 24 * 60, monkeypatch)
    assert "deadline has passed" in call(api, f"{path}start/", 409)["detail"]
    client = client_of(director)
    action, fields = form(client.get(f"/{path}").text, "Start the season")
    later = timezone.now() + timedelta(days=30)
    client.post(action, fields | {"deadline": f"{later:%Y-%m-%dT%H:%M}"})
    let_time_pass(1, monkeypatch)
    assert {d["status"] for d in call(api, path, method="get")["divisions"]} == {"running"}


def test_a_match_that_is_reopened_after_the_deadline_waits_to_be_played(event, monkeypatch):
    desk = event("round_robin", "ABC", deadline=in_days(1))
    desk.entry("C", "withdraw", confirm=True)
    let_time_pass(25 * 60, monkeypatch)
    desk.rule("AB", "void", replay=True, confirm=True)
    desk.entry("C", "reinstate")
    let_time_pass(1, monkeypatch)
    assert len(desk.live) == 3
    assert "deadline has passed" in desk.rule("AB", "call", 409)["detail"]
