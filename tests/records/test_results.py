"""Friendlies, challenges that count for a club, and mending the record."""

import re
import sys
from datetime import timedelta

import pytest
from django.db import connection

from accounts.services import sign_up
from club_records import merging, tasks
from club_records.models import Merge
from clubs import services as clubs
from common import steps
from games import services as games
from games.engine import Kind
from ratings.queries import rating_of
from ratings.services import pull_results
from tests.records.secretary import Secretary, replayed, sheet
from tests.site.pages import Page

WON = replayed([(0, "ann", "bob", 5)])


@pytest.fixture
def pair(member, ann, bob):
    return member(ann), member(bob)


def inbox(player):
    return [line.text for line in player.notifications.for_wording()]


def test_a_directors_friendly_counts_at_once_and_on_the_clubs_list_only(dora, pair, ann):
    made = dora.record("ANN", "bob", score=[3, 5], played_on="2025-05-05")
    assert (made["confirmed"], made["score"], made["played_on"]) == (True, [5, 3], "2025-05-05")
    assert (dora.ratings(), rating_of(ann).experience, dora.results) == (WON, 0, [made])
    assert inbox(ann) == ["A friendly was recorded: ann beat bob 5–3."]


def test_a_players_friendly_counts_once_the_opponent_confirms(dora, pair, member, ann, bob, cyd):
    made = pair[0].record("ann", "bob")
    assert (made["confirmed"], dora.ratings(), dora.results) == (False, {}, [made])
    assert (member(cyd).results, "Is that right?" in inbox(bob)[0]) == ([], True)
    for other in (pair[0], member(cyd)):
        other.rule(made, "confirm", 403)
    for _ in range(2):
        assert pair[1].rule(made, "confirm")["confirmed"]
    assert (dora.ratings(), rating_of(ann).experience, inbox(bob)) == (WON, 0, [])
    assert [result["id"] for result in dora.results] == [made["id"]]


def test_both_players_reporting_one_match_confirms_it(dora, pair):
    first, second = pair[0].record("ann", "bob"), pair[1].record("ann", "bob", score=[5, 1])
    assert (second["id"], second["score"], dora.ratings()) == (first["id"], [5, 1], WON)


def test_a_declined_report_never_counts(dora, pair, ann):
    made = pair[0].record("ann", "bob")
    dora.rule(made, "void", 409)
    pair[1].rule(made, "decline")
    pair[1].rule(made, "confirm", 404)
    assert (dora.results, "did not agree" in inbox(ann)[0]) == ([], True)


def test_a_director_confirms_for_a_guest(dora, pair, club, director):
    clubs.add_guest(club, "Gus")
    made = pair[0].record("ann", "Gus")
    assert "ann beat Gus" in inbox(director)[0]
    assert dora.rule(made, "confirm")["confirmed"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"loser": "ann"},
        {"loser": "Nobody"},
        {"score": [4, 3]},
        {"length": 0},
        {"played_on": "2999-01-01"},
    ],
)
def test_an_impossible_friendly_is_refused(dora, pair, wrong):
    dora.record(**{"winner": "ann", "loser": "bob", "expect": 400} | wrong)


def test_only_members_report_and_only_their_own_matches(pair, api_of, club, cyd):
    Secretary(api_of(cyd), club).record("cyd", "bob", expect=403)
    pair[0].record("dora", "bob", expect=403)


def test_a_friendly_on_the_pages(dora, pair, client_of, club, ann, bob):
    typed = {"opponent": ann.pk, "outcome": "lost", "length": "5", "loser_points": 2}
    page = client_of(bob).post(f"/clubs/{club.slug}/results/new/", typed, follow=True)
    assert "once ann or a director confirms" in page.text
    client, url = client_of(ann), club.get_absolute_url()
    next(b for b in Page(url, client.get(url).text).buttons if "confirm" in b.action).press(client)
    assert (dora.ratings(), dora.results[0]["score"]) == (WON, [5, 2])


def test_a_challenge_marked_for_the_club_moves_both_lists(dora, pair, club, ann, bob, cyd):
    terms = {"opponent": "bob", "length": 5, "rated": True, "club": club.slug}
    for wrong in ({"opponent": "cyd"}, {"rated": False}, {"private": True}):
        pair[0].post("matches/", 400, **terms | wrong)
    made = pair[0].post("matches/", **terms)
    for player in (ann, bob):
        games.act(made["id"], player, Kind.READY)
    games.act(made["id"], bob, Kind.RESIGN)
    pull_results()
    assert (dora.ratings(), rating_of(ann).experience) == (WON, 5)
    assert (dora.results[0]["score"], dora.results[0]["winner"]) == (None, "ann")
    assert games.rematch(bob, made["id"]).club == club
    dora.rule(made, "void")
    assert (dora.ratings(), rating_of(ann).experience) == ({}, 5)


def test_a_correction_shows_what_follows_and_is_logged(dora):
    dora.load("results", sheet("2025-01-07,Ada,Ben,5,,5-2", "2025-01-08,Ada,Cal,3"))
    first, before = dora.results[-1], dora.ratings()
    said = dora.rule(first, "correct", 409, winner="Ben", confirm=False)["detail"]
    assert dora.ratings() == before
    assert dora.rule(first, "correct", winner="Ben", score=[5, 4])["score"] == [5, 4]
    after = replayed([(0, "Ben", "Ada", 5), (0, "Ada", "Cal", 3)])
    assert dora.ratings() == after
    assert all(f"{n} goes from {before[n][0]:.1f} to {after[n][0]:.1f}" in said for n in after)
    assert dora.log[0] == ("dora", "A result was corrected: Ben beat Ada 5–4.", "A slip")
    assert dora.rule(first, "void", 409, version=first["version"])["code"] == "stale"
    dora.rule(first, "correct", winner="Ben", played_on="2025-01-09")
    assert dora.ratings() == replayed([(0, "Ada", "Cal", 3), (0, "Ben", "Ada", 5)])


def test_a_void_result_counts_for_nobody_and_can_come_back(dora, pair):
    made = dora.record("ann", "bob")
    pair[0].rule(made, "void", 403)
    dora.rule(made, "void", 400, reason="")
    assert (dora.rule(made, "void")["void"], dora.ratings(), dora.results) == (True, {}, [])
    dora.rule(made, "correct", winner="ann")
    assert dora.ratings() == WON


def test_an_events_draw_follows_a_correction_made_from_the_list(dora, event):
    desk = event("knockout", "AB").finish()
    (final,) = dora.results
    dora.rule(final, "correct", 409, winner=final["loser"], confirm=False)
    assert desk.places[final["winner"]] == 1
    dora.rule(final, "correct", winner=final["loser"])
    assert desk.places[final["loser"]] == dora.rows()[final["loser"]]["rank"] == 1
    assert "played again" in dora.rule(final, "void", 409, confirm=False)["detail"]
    dora.rule(final, "void")
    assert (desk.state["status"], dora.ratings()) == ("running", {})


@pytest.mark.parametrize("into", ["John Smith", "ann"])
def test_a_guest_is_merged_into_a_guest_or_a_member(dora, pair, into):
    dora.load("results", sheet("2025-01-07,Jon Smith,Ben,5", f"2025-01-08,{into},Ben,3"))
    after = replayed([(0, into, "Ben", 5), (0, into, "Ben", 3)])
    assert (
        f"to {after[into][0]:.1f}" in dora.to_guest("Jon Smith", "merge", 409, into=into)["detail"]
    )
    for wrong, status in (("Ben", 409), ("Jon Smith", 400), ("Nobody", 400)):
        dora.to_guest("Jon Smith", "merge", status, into=wrong, confirm=True)
    dora.to_guest("Jon Smith", "merge", into=into, confirm=True, reason="A typo")
    assert dora.ratings() == after
    assert dora.log[0] == ("dora", f"The guest Jon Smith was merged into {into}.", "A typo")


@pytest.fixture
def half_merged(dora, monkeypatch):
    """Jon's five results were on their way to Johann when the server died."""
    dora.load("results", sheet(*(f"2025-01-0{day},Jon,Ben,5" for day in range(1, 6))))
    dora.load("members", "Johann\nDi")
    monkeypatch.setattr(merging, "_STEP", 2)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(steps, "pause", sys.exit)
        dora.to_guest("Jon", "merge", into="Johann", confirm=True)
    monkeypatch.setattr(merging, "ABANDONED_AFTER", timedelta())
    pull_results()
    assert dora.ratings() == replayed([(0, "Johann", "Ben", 5)] * 2 + [(0, "Jon", "Ben", 5)] * 3)


def test_a_merge_that_is_cut_short_cannot_be_redirected_and_is_completed(dora, half_merged):
    assert "under way" in dora.to_guest("Jon", "merge", 409, into="Di", confirm=True)["detail"]
    tasks.finish_merges()
    assert dora.ratings() == replayed([(0, "Johann", "Ben", 5)] * 5)
    assert not Merge.objects.exists()
    assert [line for __, line, __ in dora.log if "merged" in line] == [
        "The guest Jon was merged into Johann."
    ]


def test_a_merge_stops_if_the_two_play_each_other_before_it_ends(dora, half_merged):
    dora.record("Jon", "Johann")
    tasks.finish_merges()
    assert not Merge.objects.exists()
    assert {"Jon", "Johann"} <= dora.ratings().keys()


def test_a_merge_keeps_the_address_of_whoever_stays(dora, club):
    dora.load("members", "Jon\nJohann, johann@example.org")
    dora.to_guest("Jon", "merge", into="Johann", confirm=True)
    assert club.memberships.get(player__name="Johann").email == "johann@example.org"


def test_an_anonymised_guest_is_nowhere_in_the_database(dora, event):
    dora.load("members", "Zebedee, zebedee@example.org\nZebadee\nBen")
    dora.load("results", sheet("2025-01-07,Zebedee,Ben,5", "2025-01-08,Zebadee,Ben,5"))
    dora.to_guest("Zebadee", "merge", into="Zebedee", confirm=True, reason="Zebadee is a typo")
    dora.to_guest("Zebedee", "rename", name="Zebulon")
    dora.rule(dora.results[0], "correct", winner="Ben", reason="Zebulon says so")
    event("knockout", ["Zebulon", "Ben", "Cal", "Di"])
    event().add("Zebulon")
    before = sorted(dora.ratings().values())
    dora.to_guest("Zebulon", "anonymise", 409)
    dora.to_guest("Zebulon", "anonymise", confirm=True)
    assert sorted(dora.ratings().values()) == before
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            assert not re.search("zeb[ae]dee|zebulon", str(cursor.fetchall()).lower()), table
    assert sign_up("Zebulon")
