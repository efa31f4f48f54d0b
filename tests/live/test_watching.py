"""Pages that watch a tournament, at the real site."""

import pytest

from tests.support.watching import Page


@pytest.fixture
def cup(site):
    director, *players = people = [site.person() for __ in range(5)]
    club = director.post("clubs/", name="Watched")["slug"]
    settings = {"name": "Cup", "mode": "over_the_board", "seeding": "manual"}
    event = director.post("tournaments/", club=club, **settings)["id"]
    for player in players:
        director.post(f"tournaments/{event}/entries/", player=player.name)
    return people, club, event, director.post(f"tournaments/{event}/start/")["pairings"]


def test_a_result_is_pushed_to_all_and_fetched_only_by_its_players(site, cup):
    (director, first, second, *__), __, event, pairings = cup
    winner, other = (Page(site, each, f"/tournaments/{event}/") for each in (first, second))
    with winner.socket, other.socket:
        director.post(f"pairings/{pairings[0]['id']}/result/", winner=first.name, score=[5, 3])
        assert winner.hears("next")["next"] is None
        heard = other.hears("draw")
        assert "seat won" in heard["draw"]
        director.post(f"tournaments/{event}/announcements/", text="Soup is <b>ready</b>")
        heard |= other.hears("notices")
        assert "Soup is &lt;b&gt;ready" in heard["notices"]
        assert "next" not in heard


def test_nothing_more_is_pushed_to_somebody_who_may_no_longer_see_it(site, cup):
    (director, first, *__), club, event, pairings = cup
    stranger = Page(site, site.person(), f"/tournaments/{event}/")
    with stranger.socket:
        made_private = director.api.patch(f"clubs/{club}/", json={"private": True, "confirm": True})
        assert made_private.is_success, made_private.text
        director.post(f"pairings/{pairings[0]['id']}/result/", winner=first.name)
        assert set(stranger.hears("draw").values()) == {None}
