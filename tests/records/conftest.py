import pytest

from clubs import services as clubs
from tests.records.secretary import Secretary
from tests.tournaments.conftest import audited, club, director, event  # noqa: F401


@pytest.fixture
def dora(api_of, director, club):  # noqa: F811
    return Secretary(api_of(director), club)


@pytest.fixture
def member(api_of, club):  # noqa: F811
    """Lets a player join, and gives their side of the API."""

    def join(player):
        clubs.join(club, player)
        return Secretary(api_of(player), club)

    return join
