"""The ratings and experience that members bring, and the day on which they stood."""

import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.records.secretary import replayed, sheet
from tests.site.pages import Page

VETERANS = "Name,Rating,Exp,Phone\nAda,2040,2800,1\nBen,1910,5400,2"
OLD = sheet("2025-03-01,Ada,Ben,7", "2025-06-30,Ben,Cal,5", "2025-07-01,Ben,Ada,5")


def test_veterans_are_not_provisional(dora):
    assert dora.load("members", VETERANS)["ignored_columns"] == ["Phone"]
    dora.load("results", sheet("2025-08-29,Ben,Ada,5"))
    figures = {
        n: (round(r["rating"], 1), r["experience"]) for n, r in dora.rows().items() if r["rank"]
    }
    assert figures == {"Ada": (2034.8, 2805), "Ben": (1915.2, 5405)}
    assert not dora.rows()["Ada"]["provisional"]


@pytest.mark.parametrize("order", [("members", "results"), ("results", "members")])
def test_results_up_to_a_ratings_date_are_history_only(dora, order):
    for kind in order:
        dora.load(kind, VETERANS if kind == "members" else OLD, ratings_date="2025-06-30")
    ratings = dora.ratings()
    assert (round(ratings["Ada"][0], 1), ratings["Ada"][1]) == (2034.8, 2805)
    # Cal brought no rating, so the match that is history for Ben is all that Cal's rests on.
    assert ratings["Cal"] == replayed([(0, "Ben", "Cal", 5)], {"Ben": (1910, 0, None)})["Cal"]
    assert (dora.rows()["Ben"]["won"], dora.rows()["Ben"]["lost"]) == (2, 1)


def test_without_an_experience_the_history_gives_one(dora):
    dora.load("members", "Ada,1700", ratings_date="2025-12-01")
    assert "2 results are history only" in dora.load("results", OLD)["notes"][0]
    assert dora.ratings()["Ada"] == (1700, 12)


def test_a_rating_of_today_includes_todays_sheet_but_not_tonights_matches(dora):
    today = timezone.localdate().isoformat()
    dora.load("members", VETERANS, ratings_date=today)
    dora.load("results", sheet(f"{today},Ada,Ben,7"))
    assert dora.ratings()["Ada"] == (2040, 2800)
    dora.record("Ben", "Ada")
    assert dora.ratings()["Ada"][1] == 2805


def test_the_same_list_again_keeps_its_date_unless_given_another(dora):
    dora.load("members", VETERANS, ratings_date="2025-12-01")
    assert dora.load("members", VETERANS)["changed"] == 0
    (change,) = dora.load("members", VETERANS, ratings_date="2025-01-01")["lines"][0]["changes"]
    assert change == {"field": "rating_date", "before": "2025-12-01", "after": "2025-01-01"}
    tomorrow = timezone.localdate() + timedelta(days=1)
    dora.load("members", VETERANS, 400, ratings_date=tomorrow.isoformat())


def test_results_on_top_of_an_undated_rating_are_warned_of(dora):
    dora.load("members", VETERANS)
    assert "count on top of it" in dora.preview("results", OLD)["notes"][0]


def test_the_page_stores_no_rating_until_it_is_told_the_date(dora, client_of, director, club):
    client, path = client_of(director), f"/clubs/{club.slug}/import/members/"
    asked = client.post(path, {"text": VETERANS}).text
    assert "When did these ratings stand?" in asked
    assert 'name="store"' not in asked
    client.post(path, {"text": VETERANS, "store": "1"})
    assert dora.ratings() == {}
    dated = {"text": VETERANS, "ratings_stood": "day", "ratings_date": "2025-06-30"}
    (store,) = (b for b in Page(path, client.post(path, dated).text).buttons if "store" in b.sends)
    assert (
        "here is the preview again"
        in store.press(client, **dated | {"ratings_date": "2025-01-01"}).text
    )
    assert dora.ratings() == {}
    store.press(client, **dated, form_key="another")
    assert {str(start.stood_on) for start in club.starts.all()} == {"2025-06-30"}


def test_a_directors_own_files_give_an_independent_replay_and_undo_to_nothing(dora, test_data):
    text = (test_data / "results.csv").read_text(encoding="utf-8-sig")
    rows = [(day, a, b, int(n)) for day, a, b, n, _ in list(csv.reader(text.splitlines()))[1:]]
    before = dora.rows("former=true")
    stored = dora.load("results", text)
    assert dora.ratings() == replayed(rows)
    dora.undo(stored)
    assert (dora.rows("former=true"), dora.results) == (before, [])
