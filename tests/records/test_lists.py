"""The rating list, members' pages, the roll of honour and the club's download."""

import io
import re
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.utils import timezone

from clubs import services as clubs
from ratings.services import pull_results
from tests.records.secretary import Secretary, replayed, sheet
from tests.support.playing import win
from tests.tournaments.desk import call

pytestmark = pytest.mark.both_setups


def ago(days):
    return (timezone.localdate() - timedelta(days=days)).isoformat()


def words(response):
    return " ".join(re.sub("<[^>]+>", " ", response.text.split("<main", 1)[1]).split())


@pytest.fixture
def history(dora, club, ann):
    results = [
        (ago(500), "Old Hand", "Ada", 5),
        (ago(90), "Ada", "Ben", 5),
        (ago(60), "Ada", "ann", 7),
        (ago(3), "Ada", "Ben", 3),
    ]
    clubs.join(club, ann)
    dora.load("results", sheet(*(",".join(map(str, each)) for each in results)))
    clubs.leave(club, ann)
    return results


def test_the_list_has_every_member_with_their_record(dora, history):
    rows, now, then = dora.rows(), replayed(history), replayed(history[:3])
    assert [(name, row["rank"], row["active"]) for name, row in rows.items()] == [
        ("Ada", 1, True),
        ("Old Hand", 2, False),
        ("Ben", 3, True),
        ("dora", None, True),
    ]
    assert rows["Ada"]["change"] == pytest.approx(now["Ada"][0] - then["Ada"][0], abs=1e-4)
    assert [rows["Ada"][k] for k in ("won", "lost", "experience", "last_played")] == [
        3,
        1,
        20,
        ago(3),
    ]


def test_the_page_hides_the_inactive_and_those_who_left(history, client_of, club):
    def names(query):
        lines = client_of(None).get(f"/clubs/{club.slug}/ratings.csv?{query}").text.splitlines()
        page = words(client_of(None).get(f"/clubs/{club.slug}/ratings/?{query}"))
        found = [line.split(",")[1] for line in lines[1:]]
        assert re.findall(r"\b(Ada|Ben|Old Hand|ann|dora)\b", page) == found
        return found

    assert names("") == ["Ada", "Ben", "dora"]
    assert names("inactive=on&former=on") == ["Ada", "Old Hand", "ann", "Ben", "dora"]
    assert names(f"on={ago(400)}") == ["Old Hand", "Ada"]
    leaders = words(client_of(None).get(club.get_absolute_url())).split("Club ratings")[1]
    assert re.findall("Ada|Ben|Old Hand|ann", leaders) == ["Ada", "Ben"]


def test_the_list_as_of_any_day(dora, history):
    for count, (day, *_) in enumerate(history, 1):
        assert dora.ratings(f"former=true&on={day}") == replayed(history[:count])
    call(dora.api, f"{dora.path}ratings/?on=soon", 400, "get")


def test_a_rating_is_unknown_before_the_day_on_which_it_stood(dora, history):
    dora.load("members", "Ada,1900", ratings_date=ago(30))
    assert [dora.rows(f"on={ago(n)}")["Ada"]["rating"] for n in (31, 30)] == [None, 1900]


def test_a_club_sets_its_own_rules(dora, history, client_of, director, club):
    call(dora.api, dora.path, method="patch", starting_rating=1800, newcomer_boost=False)
    pull_results()
    assert dora.ratings() == replayed(history, first=1800, boost=False)
    assert (dora.rows()["dora"]["rating"], dora.rows()["Ada"]["provisional"]) == (1800, False)
    assert "start at 1800" in dora.log[0][1]
    call(dora.api, dora.path, 400, "patch", starting_rating=5)
    client_of(director).post(f"/clubs/{club.slug}/edit/", {"name": "New", "joining": "open"})
    club.refresh_from_db()
    assert (club.name, club.starting_rating, club.newcomer_boost) == ("New", 1800, False)


def test_a_members_page_has_a_graph_results_and_head_to_head(dora, history, client_of, club):
    path = f"/clubs/{club.slug}/players/{dora.player('Ada').pk}/"
    page = client_of(None).get(path)
    assert "chart-line" in page.text
    assert "Head to head Ben 2–0 ann 1–0 Old Hand 0–1" in words(page)
    against = words(client_of(None).get(f"{path}?against={dora.player('Ben').pk}"))
    assert ("Against Ben: 2–0" in against, "Lost to" in against) == (True, False)


def test_the_roll_of_honour(dora, history, event, client_of, club):
    desk = event("knockout", ["Cal", "Di"]).finish()
    champion = min(desk.places, key=desk.places.get)
    page = words(client_of(None).get(f"/clubs/{club.slug}/honours/"))
    assert re.search(rf"{timezone.now().year} .*2 players {champion} ", page)
    for record in (f"Most titles {champion} 1", "Most wins Ada 3", "Longest winning streak Ada 3"):
        assert record in page


@pytest.mark.parametrize("members", ["members.csv", "starting-ratings.csv"])
def test_the_download_imports_into_a_new_club_with_the_same_ratings(
    members, dora, history, event, member, client_of, api_of, director, club, bob, cyd
):
    dora.load("members", "Name,Rating,Exp\nBen,1650.25,300\n=Zoë,1400,", ratings_date=ago(70))
    member(bob), member(cyd)
    win(bob, cyd, 5, club=club)
    event("knockout", ["Ada", "=Zoë", "Ben"]).finish()
    dora.rule(dora.record("Ada", "bob", score=[5, 1]), "correct", winner="bob")
    clubs.add_guest(club, "Ada")
    pull_results()
    assert client_of(bob).get(f"/clubs/{club.slug}/club.zip").status_code == 403
    assert "/club.zip" in client_of(director).get(club.get_absolute_url()).text
    answer = client_of(director).get(f"/clubs/{club.slug}/club.zip")
    archive = ZipFile(io.BytesIO(b"".join(answer.streaming_content)))
    kinds = {re.sub("/.*(?=/)|/.*(?=.mat)", "", name) for name in archive.namelist()}
    assert {"events.csv", "events/standings.csv", "matches.mat", "log.csv"} < kinds
    new = Secretary(api_of(cyd), clubs.create_club(cyd, "New"))
    for kind, name in (("members", members), ("results", "results.csv")):
        new.load(kind, archive.read(name).decode())
    old = {
        (row["rating"], row["experience"])
        for row in dora.get(f"{dora.path}ratings/?former=true")["results"]
    }
    assert {(row["rating"], row["experience"]) for row in new.rows().values()} == old
    assert (len(new.results), "Ada (2)" in new.rows()) == (len(dora.results), True)
