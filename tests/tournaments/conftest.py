import pytest

from clubs import services as clubs
from games import audit as match_audit
from ratings import audit as rating_audit
from tests.tournaments.desk import Desk
from tournaments import audit, services
from tournaments.services.entries import admit


@pytest.fixture
def director(person):
    return person("dora")


@pytest.fixture
def club(director):
    return clubs.create_club(director, "The Anchor Point")


@pytest.fixture
def event(club, director, api_of):
    """Makes a tournament through the API. A list of names or players starts it, in that order."""

    def make(format_="knockout", field=(), **settings):
        guests = any(isinstance(each, str) for each in field)
        settings.setdefault("mode", "over_the_board" if guests else "online")
        desk = Desk(api_of(director), club, format_, settings)
        tournament = desk.model
        for each in field:
            admit(tournament, clubs.guest_named(club, each) if isinstance(each, str) else each)
        if field:
            services.start(director, tournament)
        return desk

    return make


@pytest.fixture(autouse=True)
def audited(request):
    """Whatever a test has done to its events, what is stored still follows from the results."""
    databases = {"db", "transactional_db"} & set(request.fixturenames)
    for name in databases:
        request.getfixturevalue(name)  # Set up first, so that it is still there afterwards.
    yield
    if databases and "tampers" not in request.keywords:
        audits = (match_audit, audit, rating_audit)
        assert not [line for each in audits for line in each.disagreements()]
