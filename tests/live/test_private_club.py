"""Sockets that were opened before a club shut their reader out."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.services import wait_for
from tests.support.site import Socket, unique


def assert_shut_out(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("never")
    assert closed.value.rcvd.code == 4403


def test_spectators_are_shut_out_when_a_club_turns_private_or_removes_them(site):
    director, opponent, member = (site.person() for __ in range(3))
    slug = director.post("clubs/", name=unique("Club"))["slug"]
    member.post(f"clubs/{slug}/members/", player=member.name)
    cup = director.post("tournaments/", club=slug, name="Cup", format="knockout", match_length=1)
    path = f"tournaments/{cup['id']}/"
    for person in (director, opponent):
        director.post(f"{path}entries/", player=person.name)
    director.post(f"{path}start/")
    match = {"id": wait_for(lambda: director.get(path)["pairings"][0]["match"]), "decision": 0}

    with (
        Socket(site, f"/ws/matches/{match['id']}/") as visiting,
        member.socket(match) as watching,
        opponent.socket(match) as playing,
    ):
        for socket in (visiting, watching, playing):
            socket.next("state")
        director.api.patch(f"clubs/{slug}/", json={"private": True}).raise_for_status()
        assert_shut_out(visiting)
        watching.next("state")

        members = director.get(f"clubs/{slug}/members/")["results"]
        director.api.delete(f"clubs/{slug}/members/{members[-1]['id']}/").raise_for_status()
        assert_shut_out(watching)
        playing.send(type="ping")
        playing.next("pong")
