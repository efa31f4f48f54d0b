"""Spreadsheets into a club, and guests into accounts."""

from base64 import b64encode

import pytest

from accounts.models import Player
from clubs import services as clubs
from games.models import Match
from ratings.queries import rating_of
from tests.tournaments.desk import call, ratings_table

ROSTER = "Name,Email,Rating\nAda Stone,ada@example.org,1700\nBen Roy,,\n"
RESULTS = "Date,Winner,Loser,Length\n2025-02-01,Ben Roy,Cal,5\n2025-01-01,ada stone,Ben Roy,7\n"


@pytest.fixture
def load(api_of, director, club):
    api = api_of(director)
    return lambda kind, text, expect=None, **body: call(
        api, f"clubs/{club.slug}/import/{kind}/", expect, text=text, **body
    )


def guests():
    return sorted(Player.objects.filter(kind="guest").values_list("name", flat=True))


def test_a_preview_stores_nothing_and_importing_twice_adds_nothing(load, club):
    assert (load("members", ROSTER)["added"], load("results", RESULTS)["added"], guests()) == (
        2,
        2,
        [],
    )
    for added in (2, 0):
        assert load("members", ROSTER, store=True)["added"] == added
        assert load("results", RESULTS, store=True)["added"] == added
    assert (guests(), Match.objects.count()) == (["Ada Stone", "Ben Roy", "Cal"], 2)
    assert ratings_table(club)["Ada Stone"] == pytest.approx(1700 + 5 * 3.727760)
    assert ratings_table() == {}


def test_two_equal_results_on_one_day_are_both_kept(load):
    for _ in range(2):
        load("results", RESULTS + RESULTS.splitlines()[-1], store=True)
    assert Match.objects.count() == 3


def test_a_bad_row_stops_the_import_unless_it_is_to_be_skipped(load):
    text = ROSTER + "Cal,,high\n"
    assert load("members", text, 400, store=True)["detail"].startswith("Row 4")
    assert guests() == []
    assert load("members", text, store=True, skip_bad_rows=True)["added"] == 2


def test_an_ambiguous_date_is_asked_about(load):
    text = "Date,Winner,Loser,Length\n03/04/2025,Ada,Ben,5"
    assert load("results", text)["questions"][0]["options"] == {
        "dmy": "3 April 2025",
        "mdy": "4 March 2025",
    }
    load("results", text, 409, store=True)
    load("results", text, store=True, answers={"dates": "mdy"})
    assert Match.objects.get().result.played_at.month == 3


def test_two_members_of_one_name_are_asked_about(load, club):
    for _ in range(2):
        load("members", "Name,Email\nSam,one@example.org\nSam,two@example.org", store=True)
    assert guests() == ["Sam", "Sam"]
    text = "Date,Winner,Loser,Length\n2025-01-01,Sam,Ben,5"
    (question,) = load("results", text)["questions"]
    (second,) = (key for key, label in question["options"].items() if "two@" in label)
    load("results", text, 409, store=True)
    load("results", text, store=True, answers={question["key"]: second})
    assert Match.objects.get().result.winner == club.memberships.get(email="two@example.org").player


def test_a_known_name_with_another_address_may_be_somebody_new(load):
    load("members", ROSTER, store=True)
    text = "Name,Email\nAda Stone,other@example.org"
    (question,) = load("members", text)["questions"]
    load("members", text, store=True, answers={question["key"]: "new"})
    assert load("members", text, store=True)["added"] == 0
    assert guests().count("Ada Stone") == 2


def assert_foretold(load, club, kind, text):
    """The preview names exactly the ratings that storing moves, with their values."""
    before, plan = ratings_table(club), load(kind, text)
    assert ratings_table(club) == before
    load(kind, text, store=True)
    moved = {name: v for name, v in ratings_table(club).items() if v != before.get(name)}
    assert {m["name"]: m["after"] for m in plan["ratings"]} == pytest.approx(moved)
    for move in plan["ratings"]:
        assert move["before"] == pytest.approx(before.get(move["name"]))
    return plan


def test_a_preview_shows_every_change_that_storing_makes(load, club, client_of, director):
    load("members", ROSTER + "Di,,1600\nBen Roy,,", store=True)
    load("results", "Date,Winner,Loser,Length\n2025-01-15,Ada Stone,Ben Roy,3", store=True)
    assert len(assert_foretold(load, club, "results", RESULTS)["ratings"]) == 3
    text = "Ada Stone, 1800, ADA@example.org\nBen Roy, ben@example.org\nDi, 1600"
    typed = {"text": text, "ratings_stood": "none"}
    page = client_of(director).post(f"/clubs/{club.slug}/import/members/", typed)
    for words in ("Starting rating from 1700 to 1800", "changing 2 members", "Cal"):
        assert words in page.text
    plan = assert_foretold(load, club, "members", text)
    assert (plan["added"], plan["changed"], len(plan["ratings"])) == (0, 2, 3)
    assert [[tuple(c.values()) for c in line["changes"]] for line in plan["lines"]] == [
        [("email", "ada@example.org", "ADA@example.org"), ("starting_rating", "1700.0", "1800.0")],
        [("email", None, "ben@example.org")],
        [],
    ]
    assert (load("members", text)["changed"], load("members", text)["ratings"]) == (0, [])


@pytest.mark.parametrize("written", ["Chloe Marchand", "Marchand, Chloé"])
def test_another_spelling_of_a_members_name_is_theirs_unless_the_director_says_not(load, written):
    load("members", "Chloé Marchand\nIşıl Kaya", store=True)
    text = "Date;Winner;Loser;Length\n" + f"2025-01-01;{written};IŞIL KAYA;5\n" * 2
    (hint,) = load("results", text)["hints"]
    assert written in load("results", text, answers={hint["key"]: "new"})["lines"][0]["action"]
    load("results", text, store=True)
    assert (guests(), Match.objects.count()) == (["Chloé Marchand", "Işıl Kaya"], 2)


def test_two_spellings_of_a_new_name_make_one_guest_unless_they_met(load):
    text = "Date,Winner,Loser,Length\n2025-01-01,O'Dell,Zoë,5\n2025-01-02,O’Dell,Zoe,5"
    load("results", text + "\n2025-01-03,René,Rene,5", store=True)
    assert guests() == ["O'Dell", "Rene", "René", "Zoë"]


def test_a_spelling_that_fits_two_members_is_asked_about(load):
    load("members", "Renée\nRénee", store=True)
    assert "Who is Renee?" in load("members", "Renee", 409, store=True)["detail"]


def test_a_club_that_holds_two_spellings_of_a_name_keeps_both(load, club):
    both = [clubs.add_guest(club, name).player for name in ("O'Dell", "O’Dell")]
    assert load("members", "O'Dell,1600\nO’Dell,1700", store=True)["added"] == 0
    assert [rating_of(guest, club).value for guest in both] == [1600, 1700]


def test_entrants_are_members_where_the_name_is_a_members(event, club, ann, bob):
    clubs.join(club, ann)
    desk = event()
    for _ in range(2):
        desk.do(
            "entries/import",
            file=b64encode("Player\nANN\nbob\n".encode("utf-16")).decode(),
            store=True,
        )
    assert [(e["player"], e["guest"]) for e in desk.state["entries"]] == [
        ("ann", False),
        ("bob", True),
    ]


def claim(api_of, player, club, name):
    guest = club.memberships.get(player__name=name).player
    call(api_of(player), f"guests/{guest.pk}/claim/")
    return f"claims/{club.claims.get(player=player).pk}"


def test_a_guest_claims_their_history_with_the_directors_consent(event, load, api_of, club, ann):
    load("members", ROSTER, store=True)
    load("results", RESULTS, store=True)
    desk = event("knockout", ["Ada Stone", "Ben Roy"])
    path = claim(api_of, ann, club, "Ada Stone")
    assert "in play" in call(desk.api, f"{path}/grant/", 409, confirm=True)["detail"]
    desk.finish()
    before = ratings_table(club)
    call(api_of(ann), f"{path}/grant/", 403, confirm=True)
    call(desk.api, f"{path}/grant/", 409)
    call(desk.api, f"{path}/grant/", confirm=True)
    assert ratings_table(club) == {
        name.replace("Ada Stone", "ann"): v for name, v in before.items()
    }
    assert (desk.places["ann"], ann.seats.count(), rating_of(ann).experience) == (1, 2, 0)
    assert load("members", ROSTER)["added"] == load("results", RESULTS)["added"] == 0


def test_nobody_can_claim_a_guest_whom_they_met(event, api_of, club, ann):
    desk = event("knockout", [ann, "Ada"]).finish()
    path = claim(api_of, ann, club, "Ada")
    call(desk.api, f"{path}/grant/", 409, confirm=True)
    call(desk.api, f"{path}/refuse/")
    assert not club.claims.exists()


def test_a_guest_can_be_renamed_unless_the_name_is_taken_in_an_event(event, club):
    desk = event("knockout", ["Ada", "Bne"])
    path = f"guests/{Player.objects.get(name='Bne').pk}/rename/"
    call(desk.api, path, 409, name="ada")
    call(desk.api, path, name="Ben")
    assert desk.live == [("Ada", "Ben")]
