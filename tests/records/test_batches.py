"""Every import is a batch that can be undone."""

import pytest
from django.utils import timezone

from accounts.models import Player
from club_records.imports import batches, undoing
from club_records.models import Alias, Batch
from clubs import services as clubs
from games.models import Match, Result
from ratings.models import Rating, RatingChange, Start
from tests.records.secretary import replayed, sheet

RESULTS = sheet("2025-01-07,Ada,Ben,5,,5-3", "2025-01-14,ann,Cal,7")


def everything(club):
    models = (Player, Match, Result, Rating, RatingChange, Start, Alias)
    tables = [club.memberships, *(model.objects for model in models)]
    return [list(rows.order_by("pk").values()) for rows in tables]


def test_undoing_leaves_the_club_as_it_was(dora, club, ann):
    clubs.join(club, ann)
    dora.load("members", "Name,Email,Rating\nAda,,1700\nann,ann@example.org,")
    before = everything(club)
    results = dora.load("results", RESULTS)
    members = dora.load(
        "members", "Name,Email,Rating\nAda,ada@example.org,1800\nann,,1400\nDi,,1600"
    )
    dora.rule(dora.results[0], "void")
    said = dora.post(f"batches/{results['batch']}/undo/", 409)["detail"]
    assert "2 results are deleted. 1 of them has been corrected" in said
    for stored in (results, members, members):
        assert dora.undo(stored)["status"] == "undone"
    assert everything(club) == before
    assert dora.log[0] == ("dora", f"Import {members['batch']} was undone.", "")
    assert dora.load("results", RESULTS)["added"] == 2


def test_an_earlier_import_can_be_undone_under_a_later_one(dora):
    first, second = (dora.load("members", f"Ada,{rating}") for rating in (1700, 1800))
    dora.undo(first)
    assert dora.ratings() == {"Ada": (1800, 0)}
    dora.undo(second)
    assert set(dora.rows()) == {"dora"}


def test_a_guest_who_has_played_since_stays(dora):
    stored = dora.load("results", RESULTS)
    dora.record("Ada", "Cal")
    dora.undo(stored)
    assert set(dora.rows()) == {"dora", "Ada", "Cal"}
    assert dora.ratings() == replayed([(0, "Ada", "Cal", 5)])


def test_undoing_never_removes_whom_its_guest_was_merged_into(dora, club):
    clubs.add_guest(club, "Adelaide")
    stored = dora.load("members", "Ada,1700")
    dora.to_guest("Ada", "merge", into="Adelaide", confirm=True)
    assert dora.ratings() == {"Adelaide": (1700, 0)}
    dora.undo(stored)
    assert (set(dora.rows()), dora.ratings()) == ({"dora", "Adelaide"}, {})


def test_entrants_are_taken_out_again_until_the_event_starts(dora, event):
    desk = event()
    desk.add("Zed")
    stored = desk.do("entries/import", text="Ada\nBen\nZed", store=True)
    dora.undo(stored)
    assert ([e["player"] for e in desk.state["entries"]], set(dora.rows())) == (
        ["Zed"],
        {"dora", "Zed"},
    )
    stored = desk.do("entries/import", text="Ada\nBen", store=True)
    desk.do("start")
    assert (
        "has started" in dora.post(f"batches/{stored['batch']}/undo/", 409, confirm=True)["detail"]
    )


def test_a_large_undo_from_the_page_is_finished_by_the_worker(
    dora, client_of, director, monkeypatch
):
    monkeypatch.setattr(undoing, "_UNDONE_AT_ONCE", 1)
    stored, client = dora.load("results", RESULTS), client_of(director)
    page = client.post(f"/batches/{stored['batch']}/do/undo/", {"confirm": "true"}, follow=True)
    assert "being undone" in page.text
    undoing.finish_abandoned()
    assert (Match.objects.count(), Batch.objects.get().status) == (0, "undone")


def test_a_club_stores_one_import_at_a_time(dora, club, monkeypatch):
    monkeypatch.setattr(batches, "PATIENCE_SECONDS", 0)
    stored = dora.load("results", RESULTS)
    Batch.objects.update(held_until=timezone.now() + batches.HOLD)
    assert dora.load("members", "Di", 409)["code"] == "busy"
    dora.post(f"batches/{stored['batch']}/undo/", 409, confirm=True)
    dora.to_guest("Ada", "merge", 409, into="Cal", confirm=True)


@pytest.mark.parametrize("text", ["Nothing", sheet("2025-01-07,Ada,Ada,5")])
def test_a_refused_import_leaves_no_batch(dora, text):
    dora.load("results", text, 400)
    assert not Batch.objects.exists()
