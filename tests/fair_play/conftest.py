from tests.tournaments.conftest import audited, club, director, event

__all__ = ["audited", "club", "director", "event"]
