"""Histories, profiles and leaderboards."""

import csv
import io
import zipfile
from dataclasses import asdict

import pytest

from accounts.services import create_bot
from analysis.models import Performance
from analysis.performance import Tally
from clubs.services import create_club
from games.formats import read_match
from players import downloads
from ratings.services import pull_results
from tests.formats.matches import SHORT, read
from tests.imports.files import imported
from tests.support.playing import win

pytestmark = pytest.mark.both_setups


def rate(match, *tallies):
    for seat, tally in zip(match.seats.all(), tallies, strict=True):
        Performance.objects.create(seat=seat, **asdict(tally))
    return match


@pytest.fixture
def matches(ann, bob, cyd):
    found = {
        "beat_bob": rate(win(ann, bob, 5, event_name="Spring Open"), Tally(0.3, 30), Tally(1, 50)),
        "lost_to_cyd": rate(win(cyd, ann, 3), Tally(1, 100), Tally(2, 100, doubles=2)),
        "imported": imported(ann),
    }
    pull_results()
    return found


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["lost_to_cyd", "beat_bob", "imported"]),
        ("opponent=BOB", ["beat_bob", "imported"]),
        ("opponent=ann", []),
        ("event=spring", ["beat_bob"]),
        ("since=2024-03-09&until=2024-03-09", ["imported"]),
        ("since=2024-03-10&length=3", ["lost_to_cyd"]),
        ("length=0", []),
        ("result=lost", ["lost_to_cyd"]),
        ("result=won&source=online", ["beat_bob"]),
        ("since=soon", []),
        ("opponent=%00", []),
    ],
)
def test_filters(matches, ann, client_of, query, expected):
    rows = client_of(ann).get(f"/players/ann/matches/?{query}").context["rows"]
    assert [row.match_id for row in rows] == [matches[name].id for name in expected]


def test_head_to_head(matches, ann, client_of):
    shown = client_of(ann).get("/players/ann/matches/?opponent=bob").context
    assert shown["record"] == {"played": 2, "won": 2, "lost": 0, "with_moves": 2}
    assert (shown["own"].pr, shown["theirs"].pr) == (5, 10)


def test_a_profile_sums_only_what_its_reader_may_see(matches, ann, client_of):
    own, public = (client_of(who).get("/players/ann/").context for who in (ann, None))
    assert own["pr"] == pytest.approx(8.846, abs=0.001)
    assert [(row.length, row.won, row.lost) for row in own["records"].by_length] == [
        (3, 1, 1),
        (5, 1, 0),
    ]
    assert (own["records"].games.single, own["records"].tally.doubles) == ((2, 0), 2)
    assert (own["record"]["won"], public["record"]["won"]) == (2, 1)
    assert [row.name for row in public["records"].rivals] == ["bob", "cyd"]


def test_a_gammon_counts_for_its_winner_and_against_its_loser(ann, bob, client_of):
    gammon = SHORT.replace("Wins 2 points", "Wins 4 points")
    counts = []
    for player in (ann, bob):
        imported(player, gammon)
        records = client_of(player).get(f"/players/{player}/").context["records"]
        counts.append(records.games.gammon._asdict())
    assert counts == [{"won": 1, "lost": 0}, {"won": 0, "lost": 1}]


def test_a_rating_change_shows_its_working(matches, client_of):
    page = " ".join(client_of(None).get(f"/matches/{matches['beat_bob'].id}/rating/").text.split())
    assert all(text in page for text in ("4 × 5.00 × 2.236 × 0.5000", "+22.36", "1477.64"))


def body(response):
    return b"".join(response.streaming_content)


def test_csv_has_a_row_a_match_and_no_formula(matches, ann, bob, client_of):
    imported(ann, SHORT.replace("Bob", "=1+1"))
    rows, others = (
        list(
            csv.DictReader(
                io.StringIO(
                    body(client_of(who).get("/players/ann/matches.csv")).decode("utf-8-sig")
                )
            )
        )
        for who in (ann, bob)
    )
    assert [row["opponent"] for row in rows] == ["cyd", "bob", "'=1+1", "Bob"]
    wanted = {
        "result": "won",
        "score": "5",
        "rating": "1522.36",
        "pr": "5.00",
        "opponent_pr": "10.00",
    }
    assert wanted.items() <= rows[1].items()
    assert len(others) == 2
    assert client_of(ann).get("/players/ann/matches.csv?length=x").status_code == 400


def test_zips_hold_the_match_files_in_parts(matches, ann, client_of, monkeypatch):
    monkeypatch.setattr(downloads, "ZIP_MATCHES", 2)
    assert list(client_of(ann).get("/players/ann/matches/").context["zips"]) == [1, 2]
    records = []
    for part in (1, 2):
        data = body(client_of(ann).get(f"/players/ann/matches.zip?page={part}"))
        archive = zipfile.ZipFile(io.BytesIO(data))
        records += [read_match(archive.read(name)) for name in archive.namelist()]
    assert [record.score for record in records] == [(3, 0), (5, 0), (3, 0)]
    assert records[-1] == read(SHORT)


def test_the_pr_leaderboard(ann, bob, cyd, client_of):
    club = create_club(ann, "Dice Cup")
    rate(win(ann, bob), Tally(12, 1000), Tally(1, 200))
    rate(win(ann, cyd, club=club), Tally(6, 500), Tally(0, 99))
    flawless = Tally(0, 5000)
    rate(win(ann, create_bot("ClubBot")), flawless, flawless)
    rate(win(ann, bob, rated=False), flawless, flawless)
    rate(imported(ann), flawless, flawless)

    def board(query=""):
        rows = client_of(None).get(f"/players/?by=pr{query}").context["page"].items
        return [(row["player"], row["pr"], row["matches"], row["provisional"]) for row in rows]

    assert board() == [(ann, 6, 2, False), (bob, 2.5, 1, True)]
    assert board(f"&club={club.slug}") == [(ann, 6, 1, True)]
