import pytest


@pytest.fixture(autouse=True)
def healthy(monkeypatch):
    """No worker runs here, and the test's own transaction holds the write lock."""
    monkeypatch.setattr("bgsite.views.status.ailments", list)
