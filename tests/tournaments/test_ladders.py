"""A standing ladder, through the API and its page."""

import pytest
from django.utils import timezone

from clubs import services as clubs
from tests.tournaments.desk import Desk, call, in_days, let_time_pass, ratings_table
from tournaments.models import Pairing


class Ladder(Desk):
    def __init__(self, api, club, **body):
        self.api = api
        self.id = call(api, "ladders/", club=club.slug, name="Ladder", match_length=5, **body)["id"]

    @property
    def rungs(self):
        return " ".join(call(self.api, f"ladders/{self.id}/", method="get")["rungs"])

    def challenge(self, challenger, opponent, expect=None, api=None):
        body = {"challenger": str(challenger), "opponent": str(opponent)}
        return call(api or self.api, f"ladders/{self.id}/challenges/", expect, **body)

    def join(self, api=None, expect=None, **body):
        call(api or self.api, f"ladders/{self.id}/join/", expect, **body)


@pytest.fixture
def ladder(club, director, api_of):
    return lambda **body: Ladder(api_of(director), club, **body)


def test_a_challenger_who_wins_swaps_places_within_three_rungs(ladder, club):
    desk = ladder(guests=list("ABCDE"))
    assert "three rungs" in desk.challenge("E", "A", 409)["detail"]
    desk.challenge("A", "B", 409)
    [challenge] = desk.challenge("E", "B")["challenges"]
    assert challenge["players"] == ["E", "B"] and challenge["deadline"][:10] == in_days(14)[:10]
    assert "B already has" in desk.challenge("C", "B", 409)["detail"]
    assert "E already has" in desk.challenge("E", "D", 409)["detail"]
    desk.challenge("D", "A")
    desk.beat("A", "D")
    desk.beat("E", "B")
    assert desk.rungs == "A E C D B" and set(ratings_table(club)) == set("ABDE")

    assert "just met" in desk.challenge("B", "E", 409)["detail"]
    desk.challenge("E", "A")
    desk.beat("E", "A")
    desk.rule("EB", "correct", winner="B")
    assert desk.rungs == "E B C D A"


def test_newcomers_and_those_who_come_back_start_at_the_foot(ladder, club, ann, bob, api_of):
    desk = ladder()
    assert desk.rungs == "" and desk.state["standings"] == []
    desk.join(api_of(ann), 403)
    clubs.join(club, ann)
    desk.join(api_of(ann))
    desk.join(api_of(ann), 409)
    desk.join(api_of(ann), 403, player="bob")
    desk.join(player="bob")
    desk.join(guest="Gus")
    desk.challenge("Gus", ann)
    desk.entry(ann, "withdraw", api=api_of(ann), confirm=True)
    assert desk.rungs == "Gus bob"
    desk.join(api_of(ann))
    desk.join(guest="Hal")
    assert desk.rungs == "Gus bob ann Hal"


def test_a_challenge_is_arranged_and_judged_as_any_pairing_over_days(
    ladder, ann, bob, cyd, api_of, client_of, monkeypatch
):
    desk = ladder(players=["ann", "bob", "cyd"])
    let_time_pass(400 * 24 * 60, monkeypatch)
    desk.challenge(cyd, ann, 403, api_of(bob))
    assert 'name="opponent"' in client_of(cyd).get(f"/tournaments/{desk.id}/").text
    desk.challenge(cyd, bob, api=api_of(cyd))
    desk.rule([cyd], "take-back-challenge", 403, api_of(bob))
    desk.rule([cyd], "take-back-challenge", api=api_of(cyd))
    desk.challenge(cyd, ann, api=api_of(cyd))
    assert "you have a challenge against cyd" in ann.notifications.first().text
    assert (Pairing.objects.last().deadline - timezone.now()).days == 13
    desk.rule([cyd], "propose", api=api_of(cyd), times=[in_days(3)])
    let_time_pass(14 * 24 * 60, monkeypatch)
    assert desk.rungs == "cyd bob ann"
    for page in ("", "console/", "wall/", "sheet/", "log/"):
        assert (
            client_of(desk.model.club.directors()[0])
            .get(f"/tournaments/{desk.id}/{page}")
            .status_code
            == 200
        )


def test_a_closed_ladder_ends_with_its_last_challenge(ladder):
    desk = ladder(guests=list("ABC"))
    desk.challenge("C", "A")
    desk.do("close", confirm=True)
    desk.challenge("B", "A", 409)
    desk.beat("C", "A")
    assert (desk.state["status"], desk.places) == ("finished", {"C": 1, "B": 2, "A": 3})


def test_a_guest_on_a_ladder_can_be_claimed_between_challenges(ladder, club, ann, director, api_of):
    desk = ladder(guests=["A", "B"])
    clubs.join(club, ann)
    merge = f"guests/{clubs.guest_named(club, 'B').pk}/merge/"
    desk.challenge("B", "A")
    call(api_of(director), merge, 409, into="ann", confirm=True)
    desk.beat("B", "A")
    call(api_of(director), merge, into="ann", confirm=True)
    assert desk.rungs == "ann A"


def test_only_its_own_route_makes_a_ladder(event, club, director, api_of):
    call(api_of(director), "tournaments/", 400, club=club.slug, name="L", format="ladder")
    call(api_of(director), f"tournaments/{event().id}/", 400, method="patch", format="ladder")
