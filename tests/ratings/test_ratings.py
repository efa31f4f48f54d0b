from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.services import create_bot
from clubs.services import create_club
from games import services as games
from games.engine import Kind, Rules
from ratings import formula, queries, services
from ratings.chart import line_chart
from ratings.models import Rating, RatingChange
from tests.support.playing import start_match, win

pytestmark = pytest.mark.both_setups


def rating(player, club=None):
    services.pull_results()
    return queries.rating_of(player, club).value


def ledger():
    changes = RatingChange.objects.values_list("result", "player", "club", "before", "change")
    return set(changes), set(Rating.objects.values_list("player", "club", "value", "experience"))


def assert_equals_a_rebuild(club=None):
    services.pull_results()
    before = ledger()
    services.rebuild()
    services.rebuild(club)
    assert ledger() == before


def report(winner, loser, club, days_ago=0, confirmed=False):
    match = games.create_match(
        [winner, loser], Rules(5), rated=True, club=club, source="over_the_board"
    )
    played_at = timezone.now() - timedelta(days=days_ago)
    games.record_result(match, winner, confirmed=confirmed, played_at=played_at)
    return match


@pytest.fixture
def club(ann):
    return create_club(ann, "The Bar Point")


@pytest.mark.parametrize(
    ("winner", "loser", "length", "changes"),
    [
        ((1500, 400), (1500, 400), 1, (2.000000, 2.000000)),
        ((1700, 1000), (1500, 1000), 7, (3.727760, 3.727760)),
        ((1500, 1000), (1700, 1000), 7, (6.855246, 6.855246)),
        ((1500, 0), (1500, 0), 5, (22.360680, 22.360680)),
        ((1500, 0), (1800, 2000), 5, (30.590326, 6.118065)),
        ((1600, 395), (1650, 250), 11, (7.627771, 18.161360)),
    ],
)
def test_the_fibs_formula(winner, loser, length, changes):
    stakes = [formula.stake(winner[0], loser[0], length, each[1]) for each in (winner, loser)]
    assert stakes == pytest.approx(changes, abs=1e-6)


def test_a_result_is_applied_exactly_once(ann, bob, api_of):
    win(ann, bob, 5)
    assert rating(ann) == rating(ann) == pytest.approx(1522.360680)
    shown = api_of(None).get("/api/v1/players/bob/").json()
    assert (shown["name"], shown["rating"], shown["experience"]) == (
        "bob",
        pytest.approx(1477.639320),
        5,
    )


def test_workers_pulling_at_once_apply_a_result_once(transactional_db, ann, bob):
    match = start_match(ann, bob, Rules(5))
    games.act(match.id, bob, Kind.RESIGN)

    def pull(__):
        services.pull_results()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(pull, range(4)))
    assert (rating(ann), RatingChange.objects.count()) == (pytest.approx(1522.360680), 2)


def test_unrated_matches_and_forfeits_move_nothing(ann, bob):
    win(ann, bob, rated=False)
    games.act(
        games.create_match([ann, bob], Rules(5, compulsory=True), rated=True).id, bob, Kind.RESIGN
    )
    assert (rating(ann), list(queries.leaderboard())) == (1500, [])


def test_a_bots_rating_is_fixed_and_stays_out_of_club_lists(ann, club):
    bot = create_bot("StrongBot")
    services.fix_rating(bot, 1800)
    win(ann, bot, 5, club=club)
    assert (rating(ann), rating(bot), rating(ann, club)) == (pytest.approx(1530.590326), 1800, 1500)
    assert [row.player for row in queries.leaderboard()] == [ann]
    assert_equals_a_rebuild(club)


def test_a_directors_word_moves_only_the_clubs_list(ann, bob, club):
    report(ann, bob, club)
    assert (rating(ann), rating(ann, club)) == (1500, pytest.approx(1522.360680))
    report(bob, ann, club, confirmed=True)
    assert rating(bob) == pytest.approx(1522.360680)


def test_a_correction_replays_the_clubs_list_and_leaves_the_sites(ann, bob, cyd, club):
    first = win(ann, bob, 5, club=club)
    win(ann, cyd, 5, club=club)
    on_site = rating(ann)
    games.record_result(first, bob, reason="Wrong way round")
    assert (rating(ann), rating(bob, club)) == (on_site, pytest.approx(1522.360680))
    assert_equals_a_rebuild(club)
    games.void_result(first)
    assert (rating(bob, club), rating(ann, club)) == (1500, pytest.approx(1522.360680))
    assert_equals_a_rebuild(club)


def test_a_late_result_counts_where_it_was_played(ann, bob, cyd, club):
    report(ann, bob, club, days_ago=1)
    services.pull_results()
    report(cyd, ann, club, days_ago=2)
    assert rating(cyd, club) == pytest.approx(1522.360680)
    assert_equals_a_rebuild(club)


def test_starting_ratings_seed_a_clubs_list(ann, bob, club):
    report(ann, bob, club)
    services.pull_results()
    services.set_starting_ratings(club, {bob: 1800})
    assert rating(ann, club) == pytest.approx(1530.590326)


def test_the_profile_and_leaderboard_show_the_new_rating(ann, bob, client_of):
    match = win(ann, bob, 5)
    services.pull_results()
    profile = client_of(None).get("/players/ann/").text
    assert all(part in profile for part in ("1522", "+22.4", match.id, "chart-line"))
    board = client_of(None).get("/players/").text
    assert board.index("1522") < board.index("1478")


def test_a_chart_spans_its_values_and_thins_a_long_history():
    now = timezone.now()
    assert line_chart([(now, 1500)]) is None
    chart = line_chart([(now, 1500), (now, 1530)])
    assert (chart.levels, chart.line) == ([1530, 1520, 1510, 1500], "0.0,200.0 600.0,0.0")
    assert len(line_chart([(now, 1500 + n % 7) for n in range(5000)]).line.split()) <= 301
