from functools import cache

import pytest

from tests.tournaments.arranging.weeks import Clock, at, written
from tests.tournaments.desk import call


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    return Clock(monkeypatch)


@pytest.fixture
def cup(event, ann, bob):
    """A final between ann and bob, with a week to play it."""
    return event("knockout", [ann, bob], days_per_round=7, match_length=3)


@pytest.fixture
def do(api_of):
    """`do(ann, desk, "play")` is for the latest pairing of that player's."""
    api = cache(api_of)

    def act(player, desk, action, expect=None, against=None, **body):
        pk = desk.pairing_id([player, against or player])
        return call(api(player), f"pairings/{pk}/{action}/", expect, **body)

    return act


@pytest.fixture
def arrange(do):
    def agree(desk, one, other, *when):
        do(one, desk, "propose", against=other, times=[written(at(*when))])
        return do(other, desk, "agree", against=one, time=written(at(*when)))

    return agree
