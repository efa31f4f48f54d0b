"""Importing again adds what is new, and nothing else."""

import pytest

from accounts.registry import delete_account
from clubs import services as clubs
from tests.records.secretary import sheet

ROWS = [
    "2025-01-07,Ada Stone,Ben Roy,5",
    "2025-01-07,ann,Jon Smith,5",
    "2025-01-14,John Smith,Ada Stone,7",
    "2025-01-14,Ben Roy,ann,5",
]
ROSTER = "Name,Rating\nAda Stone,1700\nBen Roy,\nJon Smith,1600\nJohn Smith,1650\nann,\nZed,"


def claim_and_leave(dora, club, ann, bob, api_of):
    api_of(bob).post(f"/api/v1/guests/{dora.player('Ada Stone').pk}/claim/")
    dora.post(f"claims/{club.claims.get().pk}/grant/", confirm=True)
    clubs.leave(club, bob)


CHANGES = {
    "renamed": lambda dora, **_: dora.to_guest("Ada Stone", "rename", name="Ada Lovelace"),
    "merged": lambda dora, **_: dora.to_guest(
        "Jon Smith", "merge", into="John Smith", confirm=True
    ),
    "claimed, and left": claim_and_leave,
    "left": lambda club, ann, **_: clubs.leave(club, ann),
    "deleted": lambda ann, **_: delete_account(ann),
    "anonymised": lambda dora, **_: dora.to_guest("Ada Stone", "anonymise", confirm=True),
    "removed": lambda dora, **_: dora.api.delete(
        f"/api/v1/{dora.path}members/{dora.player('Zed').pk}/"
    ),
    "corrected": lambda dora, **_: dora.rule(dora.results[0], "correct", winner="ann"),
    "voided": lambda dora, **_: dora.rule(dora.results[0], "void"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_overlapping_file_adds_only_its_new_row(change, dora, club, ann, bob, api_of):
    clubs.join(club, ann)
    dora.load("members", ROSTER)
    dora.load("results", sheet(*ROWS))
    CHANGES[change](dora=dora, club=club, ann=ann, bob=bob, api_of=api_of)
    before = dora.rows("former=true")
    again = dora.load("members", ROSTER)
    assert (again["added"], again["changed"], dora.rows("former=true")) == (0, 0, before)
    assert dora.load("results", sheet(*ROWS, "2025-01-21,Ada Stone,ann,3"))["added"] == 1
    assert (club.matches.count(), set(dora.rows("former=true"))) == (5, set(before))


@pytest.mark.parametrize(
    ("rows", "added"),
    [
        ([*ROWS, ROWS[0]], 1),
        ([ROWS[2], ROWS[3], "2025-02-01,Ben Roy,Ada Stone,5"], 1),
        (ROWS[::-1], 0),
        ([ROWS[1], ROWS[2]], 0),
        (["2025-01-07,Ben Roy,Ada Stone,5"], 1),
        ([f"{row},Club night,{row[-1]}-1" for row in ROWS], 0),
    ],
)
def test_where_the_sheet_shows_what_is_old_nothing_is_asked(dora, rows, added):
    dora.load("results", sheet(*ROWS))
    assert dora.load("results", sheet(*rows))["added"] == added


@pytest.mark.parametrize("rematch", ["Evening,5-2", "Afternoon,5-4"])
def test_a_rematch_with_another_event_or_score_is_kept(dora, rematch):
    dora.load("results", sheet(f"{ROWS[0]},Afternoon,5-2"))
    for added in (1, 0):
        assert dora.load("results", sheet(f"{ROWS[0]},{rematch}"))["added"] == added


@pytest.mark.parametrize(("answer", "added"), [("new", 2), ("same", 1)])
def test_a_row_that_may_be_a_rematch_is_asked_about(dora, club, answer, added):
    dora.load("results", sheet(*ROWS))
    later = sheet(ROWS[3], "2025-01-14,Ada Stone,Ben Roy,3")
    assert dora.load("results", later, 409)["code"] == "ambiguous"
    (question,) = dora.preview("results", later)["questions"]
    assert dora.load("results", later, answers={question["key"]: answer})["added"] == added
    assert dora.load("results", later)["added"] == 0


def test_a_row_that_was_turned_round_in_the_sheet_is_asked_about(dora):
    dora.load("results", sheet(*ROWS))
    mended = sheet("2025-01-07,Ben Roy,Ada Stone,5", *ROWS[1:])
    assert "another winner" in dora.load("results", mended, 409)["detail"]
    dora.rule(dora.results[-1], "correct", winner="Ben Roy")
    assert dora.load("results", mended)["added"] == 0


def test_many_rows_with_a_renamed_event_are_one_question(dora):
    rows = [f"2025-01-{day:02},Ada,Ben,5,Lague" for day in range(1, 21)]
    dora.load("results", sheet(*rows))
    (question,) = dora.preview("results", sheet(*rows).replace("Lague", "League"))["questions"]
    assert question["text"].startswith("20 rows")


def test_an_events_own_export_adds_nothing(dora, event):
    desk = event("knockout", "ABCD").finish()
    text = dora.api.get(f"/api/v1/tournaments/{desk.id}/results.csv").content.decode("utf-8-sig")
    assert dora.load("results", text)["added"] == 0


@pytest.mark.parametrize("name", ["Jon Smith", "John Smiht", "Smith John", "J. Smith", "John S"])
def test_a_name_that_nearly_matches_is_a_hint_that_stops_nothing(dora, name):
    dora.load("members", "John Smith\nSam 1")
    text = sheet(f"2025-01-07,{name},Sam 2,5")
    (hint,) = dora.preview("results", text)["hints"]
    assert (hint["chosen"], hint["options"]["as-John Smith"]) == ("new", "John Smith")
    stored = dora.load("results", text)
    assert name in dora.ratings()
    dora.undo(stored)
    dora.load("results", text, answers={hint["key"]: "as-John Smith"})
    assert set(dora.ratings()) == {"John Smith", "Sam 2"}
    assert dora.load("results", text)["added"] == 0


def test_a_name_that_somebody_once_had_can_be_given_to_somebody_new(dora, club):
    dora.load("members", "Sam")
    dora.to_guest("Sam", "rename", name="Samuel Old")
    (hint,) = dora.preview("members", "Sam")["hints"]
    dora.load("members", "Sam", answers={hint["key"]: "new"})
    assert set(dora.rows()) == {"dora", "Sam", "Samuel Old"}


def test_somebody_who_was_renamed_only_in_the_sheet_is_asked_about(dora):
    dora.load("results", sheet(*ROWS))
    text = sheet(*ROWS, "2025-02-01,Ada Stone,ann,1").replace("Ada Stone", "Ada Lovelace")
    (question,) = dora.preview("results", text)["questions"]
    answers = {question["key"]: str(dora.player("Ada Stone").pk)}
    assert dora.load("results", text, answers=answers)["added"] == 1
    assert ("Ada Lovelace" in dora.rows(), dora.load("results", text)["added"]) == (False, 0)


def test_a_row_just_like_a_friendly_is_taken_for_it_with_a_hint(dora):
    dora.load("results", sheet(*ROWS))
    dora.record("Ada Stone", "ann", played_on="2025-02-01")
    text = sheet(*ROWS, "2025-02-01,Ada Stone,ann,5")
    plan = dora.preview("results", text)
    (hint,) = plan["hints"]
    assert (plan["added"], dora.load("results", text, answers={hint["key"]: "new"})["added"]) == (
        0,
        1,
    )
