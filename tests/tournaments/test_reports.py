"""Results by word of mouth: scores, disputes, stale pages, and what reaches the site's ratings."""

import pytest

from clubs import services as clubs
from ratings import audit
from tests.tournaments.desk import call, ratings_table
from tests.tournaments.outputs import form, inbox


@pytest.fixture
def room(event, ann, bob):
    return event("knockout", [ann, bob], mode="over_the_board", match_length=7)


@pytest.fixture
def say(api_of):
    def send(desk, player, winner, score=None, expect=None, **body):
        body |= {"winner": str(winner), "score": score}
        return desk.rule([player], "result", expect, api_of(player), **body)

    return send


def test_a_director_who_taps_the_winner_keeps_the_reported_score(event, say, ann):
    desk = event("round_robin", [ann, "Guest"], match_length=7)
    say(desk, ann, ann, [7, 0])
    assert desk.beat(ann, "Guest")["score"] == [7, 0]


@pytest.mark.parametrize(("winner", "score"), [("ann", [7, 0]), ("bob", [6, 7])])
def test_a_dispute_is_settled_with_the_score_of_whoever_was_right(
    room, say, ann, bob, winner, score
):
    say(room, ann, ann, [7, 0])
    say(room, bob, bob, [7, 6])
    assert room.rule([ann], "result", winner=winner)["score"] == score
    assert all(f"settled for {winner}" in " ".join(inbox(player)) for player in (ann, bob))


def test_a_dispute_over_the_score_alone_needs_the_director_to_give_one(room, say, ann, bob):
    say(room, ann, ann, [7, 0])
    say(room, bob, ann, [7, 5])
    assert "7–0 and the other 7–5" in room.rule([ann], "result", 409, winner="ann")["detail"]
    assert room.beat(ann, bob, score=[7, 5])["score"] == [7, 5]


def test_a_correction_for_the_same_winner_keeps_the_score(room, ann, bob):
    room.beat(ann, bob, score=[7, 2])
    room.rule([ann], "advance", player="bob")
    assert room.rule([ann], "correct", winner="ann")["score"] == [7, 2]


def test_a_score_sent_for_a_decided_match_is_refused_rather_than_dropped(room, ann, bob):
    room.beat(ann, bob)
    assert "no score" in room.rule([ann], "result", 409, winner="ann", score=[7, 1])["detail"]
    room.rule([ann], "correct", winner="ann", score=[7, 1])
    room.rule([ann], "result", 409, winner="ann", score=[7, 2])


def test_the_winner_of_a_7_point_match_has_7_points(room, say, ann):
    assert "7 points" in room.rule([ann], "result", 400, winner="ann", score=[3, 1])["detail"]
    say(room, ann, ann, [3, 1], 400)
    assert room.rule([ann], "result", winner="ann", score=[9, 1])["score"] == [7, 1]


def test_a_new_length_leaves_the_matches_that_were_called(event):
    desk = event("knockout", "ABC")
    call(desk.api, f"tournaments/{desk.id}/", method="patch", match_length=3)
    assert [p["length"] for p in desk.state["pairings"][1:]] == [5, 3]
    assert desk.beat("B", "C", score=[5, 4])["score"] == [5, 4]


@pytest.mark.parametrize("first", [None, [7, 6]])
@pytest.mark.parametrize("button", ["That is right", "Dispute it"])
def test_a_stale_page_answers_no_report_but_its_own(room, say, client_of, ann, bob, first, button):
    path = f"/pairings/{say(room, ann, ann, first)['id']}/"
    client = client_of(bob)
    stale = form(client.get(path).text, button)
    say(room, ann, ann, [7, 0])
    page = client.post(*stale, follow=True).text
    assert "has changed since you saw it" in page
    assert room.pairing(ann)["report"] == {
        "by": "ann", "winner": "ann", "score": [7, 0], "disputed": False
    }  # fmt: skip
    client.post(*form(page, "That is right"))
    assert room.pairing(ann)["score"] == [7, 0]


def test_a_stale_console_decides_nothing_for_other_players(event, client_of, director):
    desk, client = event("knockout", "ABC"), client_of(director)
    desk.beat("B", "C")
    stale = form(client.get(f"/tournaments/{desk.id}/console/").text, "A")
    desk.rule("BC", "correct", winner="C")
    client.post(*stale)
    assert desk.live == [("A", "C")]


def test_a_confirmation_covers_only_what_its_page_listed(event, client_of, director):
    desk, client = event("knockout", "ABCD"), client_of(director)
    desk.beat("A", "D")
    desk.beat("B", "C")
    path = f"/pairings/{desk.pairing('A', 'D')['id']}/do/void/"
    __, stale = form(client.post(path, {"reason": "Wrong dice"}).text, "Go ahead")
    desk.beat("A", "B")
    page = client.post(path, stale).text
    assert ("A – B will be void" in page, desk.state["status"]) == (True, "finished")
    client.post(path, form(page, "Go ahead")[1])
    assert desk.live == [("A", "D")]


def test_a_result_sent_again_does_not_win_a_series(event):
    desk = event("knockout", "AB", round_rules=[{"best_of": 3}])
    desk.beat("A", "B")
    assert desk.rule("AB", "result", 400, winner="A")["code"] == "number_required"
    assert desk.beat("A", "B", number=2)["winner"] == "A"


def test_a_dispute_ends_when_the_reporter_gives_way(room, say, director, ann, bob):
    say(room, ann, ann, [7, 0])
    say(room, bob, bob, [7, 6])
    assert "bob disputes" in inbox(ann)[0] and "disputed" in inbox(director)[0]
    agreed = say(room, ann, bob, [7, 6])
    assert (agreed["winner"], agreed["report"], inbox(director)) == ("bob", None, [])
    assert ratings_table()["bob"] > 1500


def test_a_changed_report_is_no_longer_disputed(room, say, api_of, director, ann, bob):
    say(room, ann, ann, [7, 0])
    room.rule([ann], "dispute", api=api_of(bob))
    assert say(room, ann, ann, [7, 0])["report"]["disputed"]
    assert not say(room, ann, ann, [7, 3])["report"]["disputed"]
    assert (inbox(director), "Is that right?" in inbox(bob)[0]) == ([], True)


@pytest.mark.parametrize("ruling", ["correct", "void"])
def test_a_ruling_takes_a_confirmed_result_off_the_sites_list(room, say, ann, bob, ruling):
    say(room, ann, ann)
    say(room, bob, ann)
    assert ratings_table()["ann"] > 1500
    room.rule([ann], ruling, winner="bob", confirm=True, reason="Wrong way round")
    assert not list(audit.disagreements())
    assert ratings_table() == {}
    assert all("Wrong way round" in " ".join(inbox(player)) for player in (ann, bob))


def test_a_corrected_result_counts_on_the_sites_list_once_both_confirm(
    room, say, client_of, ann, bob
):
    say(room, ann, ann)
    path = f"/pairings/{say(room, bob, ann)['id']}/"
    room.rule([ann], "correct", winner="bob", score=[7, 4])
    say(room, bob, bob)
    say(room, bob, bob)
    assert ratings_table() == {}
    client = client_of(ann)
    page = client.post(*form(client.get(path).text, "Confirm the result"), follow=True).text
    assert "Confirm the result" not in page
    assert ratings_table()["bob"] > 1500
    assert room.pairing(ann)["score"] == [4, 7]


def test_a_director_cannot_take_their_own_loss_off_the_sites_list(
    room, say, api_of, club, director, ann, bob
):
    clubs.join(club, bob)
    say(room, ann, ann)
    say(room, bob, ann)
    clubs.set_role(director, club, bob, "director")
    room.rule([ann], "correct", api=api_of(bob), winner="bob")
    assert ratings_table()["ann"] > 1500 > ratings_table(club)["ann"]


def test_players_cannot_confirm_away_a_match_that_was_played_on_the_site(event, say, ann, bob):
    desk = event("knockout", [ann, bob])
    desk.play(ann, bob)
    desk.rule([ann], "correct", winner="bob")
    say(desk, ann, bob)
    say(desk, bob, bob)
    assert ratings_table()["ann"] > 1500


def test_whoever_does_not_get_a_guest_that_they_claimed_is_told(
    api_of, director, club, ann, bob, cyd
):
    guest = clubs.add_guest(club, "Ada Stone").player
    for player in (ann, bob, cyd):
        call(api_of(player), f"guests/{guest.pk}/claim/")
    call(api_of(director), f"claims/{club.claims.get(player=ann).pk}/refuse/")
    call(api_of(director), f"claims/{club.claims.get(player=bob).pk}/grant/", confirm=True)
    refusal = ["The Anchor Point did not agree that you are Ada Stone."]
    assert (inbox(ann), inbox(cyd), inbox(director)) == (refusal, refusal, [])
