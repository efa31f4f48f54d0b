"""Leagues and the season race."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import services as games
from games.engine import Kind
from games.models import Match
from ratings import services as ratings
from tests.tournaments.desk import call, in_days
from tests.tournaments.outputs import inbox
from tournaments.services import upkeep


def test_a_league_promotes_and_relegates_into_the_next_season(api_of, director, club, person):
    api, players = api_of(director), [person(name) for name in "abcdef"]
    ratings.set_starting_ratings(club, {p: 1900 - 50 * n for n, p in enumerate(players)})
    league = call(
        api,
        "leagues/",
        club=club.slug,
        name="Winter",
        players=list("fedcba"),
        division_size=3,
        deadline=in_days(30),
    )
    path = f"leagues/{league['id']}/"
    call(api, f"{path}start/")
    call(api, f"{path}seasons/", 409, deadline=in_days(60))
    for division in league["divisions"]:
        for pairing in call(api, f"tournaments/{division['id']}/", method="get")["pairings"]:
            assert (pairing["status"], pairing["match"]) == ("ready", None)
            call(api, f"pairings/{pairing['id']}/result/", winner=max(pairing["players"]))
    divisions = call(api, f"{path}seasons/", deadline=in_days(60))["divisions"]
    fields = {
        (d["season"], d["division"]): "".join(
            sorted(
                e["player"] for e in call(api, f"tournaments/{d['id']}/", method="get")["entries"]
            )
        )
        for d in divisions
    }
    assert fields == {(1, 1): "abc", (1, 2): "def", (2, 1): "bcf", (2, 2): "ade"}


def test_players_are_reminded_twice_and_unplayed_matches_end_at_the_deadline(
    event, ann, bob, cyd, monkeypatch
):
    desk, now = event("round_robin", [ann, bob, cyd], deadline=in_days(10)), timezone.now()
    desk.beat(ann, bob)
    seen = []
    for days in (1, 4, 5, 9.5, 9.6, 11):
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days=days))
        cyd.notifications.all().delete()
        upkeep.run_schedule()
        seen.append(" ".join(inbox(cyd)).count("2 matches to play"))
    assert seen == [0, 1, 0, 1, 0, 0]
    assert (desk.state["status"], desk.places["ann"]) == ("finished", 1)


def test_a_league_match_that_is_declined_can_be_opened_again(event, api_of, ann, bob):
    desk = event("round_robin", [ann, bob], deadline=in_days(10))
    games.act(desk.rule([ann], "play", api=api_of(ann))["match"], bob, Kind.CANCEL)
    upkeep.pull_results()
    assert (desk.pairing(ann)["status"], desk.pairing(ann)["match"]) == ("ready", None)
    desk.rule([ann], "play", api=api_of(bob))
    assert Match.objects.count() == 2


@pytest.mark.parametrize(
    ("best", "points"),
    [(None, {"A": 10, "B": 7, "C": 7, "D": 10}), (1, {"A": 8, "B": 5, "C": 5, "D": 8})],
)
def test_the_race_adds_up_a_guests_events(event, club, best, points):
    desk = event("knockout", "ABCD").finish(min)
    event("knockout", "ABCD").finish(max)
    event("knockout", "AB")
    dates = {"starts_on": in_days(-1)[:10], "ends_on": in_days(1)[:10]}
    race = call(desk.api, "races/", club=club.slug, name="Race", best=best, **dates)
    assert {row["player"]: row["points"] for row in race["standings"]} == points
    later = call(desk.api, f"races/{race['id']}/", method="patch", starts_on=dates["ends_on"])
    assert later["standings"] == []


def test_deleting_a_league_keeps_what_was_played_and_no_more(api_of, director, club):
    api, field = api_of(director), {"guests": list("abcdef"), "division_size": 2}
    league = call(api, "leagues/", club=club.slug, name="Winter", deadline=in_days(30), **field)
    done, begun, __ = (division["id"] for division in league["divisions"])
    call(api, f"tournaments/{begun}/start/")
    (pairing,) = call(api, f"tournaments/{done}/start/")["pairings"]
    call(api, f"pairings/{pairing['id']}/result/", winner=pairing["players"][0])
    path = f"leagues/{league['id']}/"
    assert "will be cancelled" in call(api, f"{path}remove/", 409)["detail"]
    call(api, f"{path}remove/", 204, confirm=True)
    call(api, path, 404, method="get")
    left = dict(club.tournaments.values_list("id", "status"))
    assert left == {done: "finished", begun: "cancelled"}
    dates = {"starts_on": in_days(-1)[:10], "ends_on": in_days(1)[:10]}
    assert call(api, "races/", club=club.slug, name="Race", **dates)["standings"] == []


def test_a_race_is_deleted_from_its_page(api_of, client_of, director, club):
    dates = {"starts_on": "2030-01-01", "ends_on": "2030-12-31"}
    race = call(api_of(director), "races/", club=club.slug, name="Race", **dates)
    page = client_of(director).post(f"/races/{race['id']}/do/remove/", follow=True)
    assert "Race has been deleted" in page.text
    assert not club.races.exists()
