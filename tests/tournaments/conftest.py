import pytest

from activity.models import Receiver
from clubs import services as clubs
from games import audit as match_audit
from ratings import audit as rating_audit
from tests.tournaments.desk import Desk
from tournaments import audit, services
from tournaments.services import posting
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


@pytest.fixture
def posts_checked(monkeypatch):
    """What a webhook would be told of each write is what comparing the whole event gives."""
    comparison, narrow, whole = posting._Comparison, [], []

    class Checked(comparison):
        def __init__(self, tournament):
            super().__init__(tournament)
            self.whole = comparison(tournament)
            self.whole.watch_all()

        def changes(self):
            narrow.extend(super().changes())
            whole.extend(self.whole.changes())
            return []

    monkeypatch.setattr(posting, "_Comparison", Checked)
    monkeypatch.setattr(posting, "webhooks_of", lambda tournament: [Receiver()])
    yield
    assert narrow == whole
