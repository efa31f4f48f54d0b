"""Events for teams, through the API and the pages."""

import pytest

from accounts.registry import delete_account
from activity.models import Notification
from clubs import services as clubs
from games.models import Match
from tests.tournaments.desk import call, in_days, let_time_pass, ratings_table
from tournaments.models import Entry


def people(team, count):
    return [f"{team}{number}" for number in range(1, count + 1)]


@pytest.fixture
def teams(event):
    """Makes an event of guests in teams A, B and so on, and starts it."""

    def make(format_="round_robin", names="AB", size=2, reserves=0, start=True, **settings):
        desk = event(format_, team_size=size, mode="over_the_board", **settings)
        for name in names:
            desk.do("entries", team=name, guests=people(name, size + reserves))
        if start:
            desk.do("start")
        return desk

    return make


def boards(desk, *names):
    return [tuple(board["players"]) for board in desk.pairing(*names)["boards"]]


def result(desk, *names):
    match = desk.pairing(*names)
    return match["status"], match["winner"], match["score"]


def table(desk):
    rows = desk.state["standings"]
    return [(r["player"], r["points"], r["tie_breaks"][0]["value"]) for r in rows]


def inbox(player):
    return [line.text for line in Notification.objects.filter(player=player)]


def test_board_one_meets_board_one_and_more_boards_win(teams, club):
    desk = teams(size=3, reserves=1)
    assert boards(desk, "A", "B") == [("A1", "B1"), ("A2", "B2"), ("A3", "B3")]
    desk.rule("AB", "result", 409, winner="A")
    desk.beat("A1", "B1")
    desk.beat("A2", "B2")
    assert result(desk, "A", "B") == ("playing", None, [2, 0])
    desk.beat("B3", "A3")
    assert result(desk, "A", "B") == ("finished", "A", [2, 1])
    assert table(desk) == [("A", 2, 2), ("B", 0, 1)]
    assert [entry["player"] for entry in desk.state["entries"]] == ["A", "B"]
    winners = [(row["player"], row["team"]) for row in desk.state["individuals"] if row["wins"]]
    assert winners == [("A1", "A"), ("A2", "A"), ("B3", "B")]
    assert set(ratings_table(club)) == {*people("A", 3), *people("B", 3)}


def test_level_boards_are_a_draw_in_a_table_and_boards_break_ties(teams):
    desk = teams(names="ABC", size=4, deadline=in_days(9))
    for winner, loser, won in (("A", "B", 2), ("A", "C", 3), ("B", "C", 4)):
        for number in range(1, 5):
            pair = f"{winner}{number}", f"{loser}{number}"
            desk.beat(*pair if number <= won else pair[::-1])
    assert result(desk, "A", "B") == ("finished", None, [2, 2])
    assert table(desk) == [("B", 3, 6), ("A", 3, 5), ("C", 0, 1)]
    assert [(r["draws"], r["losses"]) for r in desk.state["standings"]] == [(1, 0), (1, 0), (0, 2)]


def test_level_boards_in_a_bracket_go_to_a_play_off_until_a_correction_ends_the_tie(teams):
    desk = teams("knockout", "ABCD")
    desk.beat("A1", "D1")
    desk.beat("D2", "A2")
    assert boards(desk, "A", "D")[2:] == [("A1", "D1")]
    desk.beat("D1", "A1")
    assert result(desk, "A", "D") == ("finished", "D", [1, 1])
    desk.beat("B1", "C1")
    desk.beat("B2", "C2")
    desk.beat("B1", "D1")

    refusal = desk.rule(("A2", "D2"), "correct", 409, winner="A2")
    assert "D1 – B1" in str(refusal)
    desk.rule(("A2", "D2"), "correct", winner="A2", confirm=True)
    assert result(desk, "A", "D") == ("finished", "A", [2, 0])
    assert boards(desk, "A", "B") == [("A1", "B1"), ("A2", "B2")]


def test_a_missing_player_forfeits_that_board_alone(teams):
    desk = teams(names="A", size=3, start=False)
    desk.do("entries", team="B", guests=["B1", "B2"])
    desk.do("entries", team="Nobody")
    desk.do("start", 409)
    desk.do("start", confirm=True)
    assert [(b["players"], b["winner"]) for b in desk.pairing("A", "B")["boards"]][2] == (
        ["A3", None],
        "A3",
    )
    desk.rule(("A1", "B1"), "forfeit", player="A1")
    desk.beat("B2", "A2")
    assert result(desk, "A", "B") == ("finished", "B", [1, 2])


def test_reserves_take_the_boards_of_those_who_are_replaced_or_leave(teams):
    desk = teams(size=3, reserves=1)
    desk.rule(("A2", "B2"), "reserve", 409, player="A1")
    desk.rule(("A2", "B2"), "reserve", player="A4")
    desk.entry("B1", "withdraw", confirm=True)
    desk.entry("A3", "substitute", guest="A5", confirm=True)
    desk.rule(("A1", "B4"), "swap", player="A1", other="A5")
    assert boards(desk, "A", "B") == [("A5", "B4"), ("A4", "B2"), ("A1", "B3")]
    desk.entry("B2", "disqualify", confirm=True)
    assert result(desk, "A", "B")[2] == [1, 0]
    desk.beat("A1", "B3")
    desk.rule(("A1", "B3"), "reserve", 409, player="A2")


def test_rulings_on_a_whole_match(teams, club):
    desk = teams(names="ABCD", size=3)
    desk.rule("AD", "penalty", player="D", points=3)
    assert result(desk, "A", "D") == ("finished", "A", [3, 0])
    desk.rule("AD", "correct", winner="D")
    assert desk.pairing("A", "D")["winner"] == "D"
    desk.rule("AD", "correct", winner="A")
    assert result(desk, "A", "D") == ("finished", "A", [3, 0])

    desk.beat("B1", "C1")
    desk.rule("BC", "void", replay=True, confirm=True)
    assert not ratings_table(club) and result(desk, "B", "C") == ("ready", None, None)
    desk.rule("BC", "put-off")
    assert all(board["put_off"] for board in desk.pairing("B", "C")["boards"])
    assert desk.pairing("A", "C")["status"] == "ready"
    desk.rule("BC", "forfeit", player="B")
    assert {board["status"] for board in desk.pairing("B", "C")["boards"]} == {"void"}
    assert table(desk)[:2] == [("A", 2, 3), ("C", 2, 3)]


def test_a_team_can_come_late_or_take_over_anothers_place(teams):
    desk = teams("knockout", "ABC")
    desk.do("latecomers", 400, guest="Alone", reason="Late")
    desk.do("latecomers", team="D", guests=["D1", "D2"], reason="Late")
    desk.entry("B", "substitute", team="E", guests=["E1", "B2"])
    assert boards(desk, "A", "D") == [("A1", "D1"), ("A2", "D2")]
    assert boards(desk, "E", "C") == [("E1", "C1"), ("B2", "C2")]


def test_a_captain_makes_a_team_and_only_those_who_accept_play(event, ann, bob, cyd, api_of):
    desk = event("round_robin", team_size=2)
    desk.do("enter", 409, api_of(ann))
    desk.do("entries", 403, api_of(ann), team="Aces", guests=["Gus"])
    made = desk.do("entries", api=api_of(ann), team="Aces", players=["bob", "ann", "cyd"])
    assert [(p["player"], p["status"], p["captain"]) for p in made["people"]] == [
        ("bob", "invited", False),
        ("ann", "in_team", True),
        ("cyd", "invited", False),
    ]
    assert "Club night: ann asks you to play for Aces." in inbox(bob)
    desk.entry("bob", "accept", 403, api_of(ann))
    desk.entry("bob", "accept", api=api_of(bob))
    desk.entry("Aces", "order", 403, api_of(bob), players=["ann"])
    desk.do("entries", team="Bots", players=["BeginnerBot", "CasualBot"])
    desk.do("start")
    assert boards(desk, "Aces", "Bots") == [("bob", "BeginnerBot"), ("ann", "CasualBot")]
    assert desk.match("bob").rated and "Club night: it has started." in inbox(bob)
    assert [f["players"] for f in call(api_of(bob), "me/fixtures/", method="get")["results"]] == [
        ["bob", "BeginnerBot"]
    ]
    desk.rule(("Aces", "Bots"), "pause")
    assert all(match.state.pause.held for match in Match.objects.all())


def test_line_ups_stay_unseen_until_both_are_in_or_time_is_up(
    event, person, api_of, client_of, monkeypatch
):
    a1, __, b1, __ = map(person, ["aa1", "aa2", "bb1", "bb2"])
    desk = event(
        "round_robin", team_size=2, double_round=True, line_up_minutes=5, no_show_minutes=0
    )
    desk.do("entries", team="A", players=["aa1", "aa2"])
    desk.do("entries", team="B", players=["bb1", "bb2"])
    desk.entry("A", "line-up", api=api_of(a1), players=["aa2", "aa1"])
    desk.do("start")
    first = desk.state["pairings"][0]
    assert first["boards"] == [] and "hand in your line-up" in str(inbox(b1))
    page = f"/pairings/{first['id']}/"
    assert "Handed in" in client_of(a1).get(page).text
    assert 'value="aa2"' not in client_of(b1).get(page).text
    desk.entry("A", "line-up", 403, api_of(b1), players=["aa1"])
    desk.entry("B", "line-up", 400, api_of(b1), players=["bb1", "aa1"])
    desk.entry("B", "line-up", api=api_of(b1), players=["bb1", "bb2"], pairing=first["id"])
    assert desk.state["pairings"][0]["boards"][0]["players"] == ["aa2", "bb1"]
    assert "hand in your line-up" not in str(inbox(b1))
    desk.entry("B", "line-up", 409, api_of(b1), players=["bb2"], pairing=first["id"])

    desk.beat("aa2", "bb1")
    desk.beat("aa1", "bb2")
    assert desk.state["pairings"][1]["boards"] == []
    let_time_pass(5, monkeypatch)
    assert boards(desk, "A", "B") == [("bb1", "aa1"), ("bb2", "aa2")]


def test_over_days_each_board_is_arranged_and_judged_by_itself(event, person, api_of, monkeypatch):
    a1, *__ = map(person, ["aa1", "aa2", "bb1", "bb2"])
    desk = event("round_robin", team_size=2, deadline=in_days(7))
    desk.do("entries", team="A", players=["aa1", "aa2"])
    desk.do("entries", team="B", players=["bb1", "bb2"])
    desk.do("start")
    desk.rule(("A", "B"), "propose", 403, api_of(a1), times=[in_days(2)])
    desk.rule(("aa1", "bb1"), "propose", api=api_of(a1), times=[in_days(2)])
    let_time_pass(8 * 24 * 60, monkeypatch)
    assert result(desk, "A", "B") == ("finished", "A", [1, 0])


def test_two_clubs_each_answer_for_their_own_side(
    event, club, ann, bob, director, api_of, client_of
):
    call(api_of(director), f"clubs/{club.slug}/", method="patch", private=True)
    other, theirs = clubs.create_club(ann, "Visitors"), api_of(ann)
    desk = event("round_robin", team_size=2, mode="over_the_board", access="invited")
    desk.do("entries", team="Hosts", players=["dora"], guests=["Hal"])
    desk.do("club-invitations", club=other.slug)
    desk.entry("ann", "accept", api=theirs)
    desk.entry("Visitors", "players", 403, guest="Ringer")
    desk.entry("Visitors", "players", 409, theirs, player="bob")
    desk.entry("Visitors", "players", api=theirs, player="ann")
    desk.entry("Visitors", "players", api=theirs, guest="Vic")
    desk.entry("Visitors", "line-up", 403, players=["Vic"])
    desk.entry("Hosts", "players", 403, theirs, player="bob")
    desk.do("start", 403, theirs)
    desk.do("start")
    assert [m.player.name for m in other.memberships.order_by("id")] == ["ann", "Vic"]
    assert not clubs.membership_of(club, ann) and not clubs.members_named(club, "Vic")
    desk.entry("Vic", "substitute", 409, guest="Ringer")

    desk.rule(("Hal", "Vic"), "result", api=theirs, winner="Vic")
    assert desk.pairing("Hal", "Vic")["report"]["by"] == "Vic"
    assert "ann reports that Vic beat Hal" in str(inbox(director))
    desk.beat("Vic", "Hal")
    assert not desk.match("Hal", "Vic").result.attested
    for path in (f"/tournaments/{desk.id}/", f"/pairings/{desk.pairing_id(['Hal'])}/"):
        assert client_of(ann).get(path).status_code == 200


def test_a_consulting_pair_plays_one_match_that_no_rating_counts(
    event, club, person, api_of, client_of
):
    ann, bob, cyd, dan = map(person, ["ann", "bob", "cyd", "dan"])
    desk = event("knockout", doubles=True, mode="over_the_board")
    desk.do("entries", 409, team="Three", players=["ann", "bob", "cyd"])
    desk.do("entries", team="", players=["ann", "bob"])
    desk.do("entries", team="Others", players=["cyd", "dan"])
    desk.do("start")
    pair = "ann & bob", "Others"
    assert boards(desk, *pair) == [] and "Club night: play Others now, to 5." in inbox(bob)
    desk.rule(pair, "move", 400, mode="online")
    desk.rule(pair, "result", api=api_of(bob), winner="Others")
    assert "That is right" in client_of(dan).get(f"/pairings/{desk.pairing_id(pair)}/").text
    desk.rule(pair, "result", api=api_of(cyd), winner="Others")
    assert desk.places == {"Others": 1, "ann & bob": 2}
    assert not ratings_table(club) and not ratings_table()
    for path in (desk.match(*pair).get_absolute_url(), club.get_absolute_url(), "/players/dan/"):
        assert "Club night" in client_of(dan).get(path).text

    delete_account(ann)
    assert "ann" not in str(desk.places)


def test_a_team_league_keeps_its_teams_for_the_next_season(club, director, ann, api_of):
    api, squads = api_of(director), [{"team": n, "guests": people(n, 2)} for n in "ABCD"]
    squads[3] = {"team": "D", "players": ["ann"], "guests": ["D2"]}
    settings = {"team_size": 2, "division_size": 2, "mode": "over_the_board"}
    league = call(
        api, "leagues/", club=club.slug, name="L", teams=squads, deadline=in_days(9), **settings
    )
    call(api, f"leagues/{league['id']}/start/")
    for division in league["divisions"]:
        for board in call(api, f"tournaments/{division['id']}/", method="get")["pairings"][0][
            "boards"
        ]:
            call(api, f"pairings/{board['id']}/result/", winner=max(board["players"]))
    top = call(api, f"leagues/{league['id']}/seasons/", deadline=in_days(99))["divisions"][2]
    entries = call(api, f"tournaments/{top['id']}/", method="get")["entries"]
    assert {e["player"]: [(p["player"], p["captain"]) for p in e["people"]] for e in entries} == {
        "B": [("B1", False), ("B2", False)],
        "D": [("ann", True), ("D2", False)],
    }


def test_every_page_of_a_team_event_shows_its_teams(teams, director, client_of):
    desk, client = (
        teams("groups", ["Aces", "Bees", "Cats", "Dogs"], start=False),
        client_of(director),
    )
    team = Entry.objects.in_the_draw().first().get_absolute_url()
    for step in (lambda: desk.do("start"), lambda: desk.beat("Aces1", "Dogs1"), None):
        for page in ("", "console/", "wall/", "sheet/"):
            assert "Aces" in client.get(f"/tournaments/{desk.id}/{page}", follow=True).text
        assert "Aces2" in client.get(team).text
        step and step()
    assert "Aces1,Dogs1" in client.get(f"/api/v1/tournaments/{desk.id}/results.csv").text
