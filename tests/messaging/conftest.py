from tests.tournaments.conftest import club, director, event  # noqa: F401
