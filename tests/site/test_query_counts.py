"""Each page's queries, which must not grow with what it shows, or with the site."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import branding, require_player
from benchmarks.pages import add_history
from clubs.services import create_club
from games import services as games
from games.engine import Rules
from ratings.services import pull_results
from tests.support.playing import start_match, win
from tests.support.statements import sqlite_steps
from tournaments import services as tournaments

QUERIES = {
    "/": 15,
    "/play/": 16,
    "/players/": 7,
    "/players/ann/": 18,
    "/players/ann/matches/": 13,
    "bracket": 14,
}


@pytest.mark.embedded_only
@pytest.mark.parametrize("size", [2, 6])
def test_pages_take_a_fixed_number_of_queries(ann, person, client_of, size):
    event = tournaments.create_tournament(ann, create_club(ann, "Club"), name="Cup")
    tournaments.enter(ann, event)
    for number in range(size):
        other = person(f"other{number}")
        win(ann, other)
        start_match(other, ann)
        games.open_challenge(other, Rules(1), rated=True)
        tournaments.enter(other, event)
    tournaments.start(ann, event)
    pull_results()
    client, counts = client_of(ann), {}
    # The site's name is asked for once, and then cached.
    cache.clear()
    branding()
    for page in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert (
                client.get(event.get_absolute_url() if page == "bracket" else page).status_code
                == 200
            )
        counts[page] = len(queries)
    assert counts == QUERIES


@pytest.mark.embedded_only
def test_pages_do_no_more_work_in_the_database_as_other_people_play(db, client_of):
    def steps_for(page):
        with sqlite_steps(every=10) as steps:
            assert client.get(page).status_code == 200
        return len(steps)

    add_history(range(2), range(30))
    client = client_of(require_player("p0"))
    pages = ["/", "/play/", "/players/p0/", "/players/p0/matches/", "/matches/00000001/rating/"]
    before = {page: steps_for(page) for page in pages}
    add_history(range(2, 4), range(30, 630))
    grown = {page: steps_for(page) / before[page] for page in pages}
    assert max(grown.values()) < 1.5, grown
