"""Pages that watch a tournament, at the real site."""

import gzip
import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.support.site import Socket


class Page:
    """What the browser's script does: it tells the socket which parts it shows."""

    def __init__(self, site, person, path):
        html = unescape(person.pages.get(path).text)
        parts = re.findall(r'data-live="(\S+)" data-part="(\S+)" data-stamp="(\w+)"', html)
        query = urlencode([("part", " ".join(part)) for part in parts])
        cookie = {"Cookie": f"sessionid={person.pages.cookies['sessionid']}"}
        self.socket = Socket(site, f"/ws/live/?{query}", cookie)
        self.socket.next("hello")

    def hears(self, last):
        """By the names of the parts, up to the one wanted: HTML, or None if it is to be fetched."""
        heard = {}
        while last not in heard:
            frame = self.socket.connection.recv(30)
            message = json.loads(gzip.decompress(frame) if isinstance(frame, bytes) else frame)
            if "part" in message:
                heard[message["part"].partition("?")[0]] = message.get("html")
        return heard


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
