"""Play over HTTP and sockets against the real server."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.engine import Position, legal_plays
from tests.support.services import wait_for
from tests.support.site import Socket


@pytest.fixture(scope="module")
def north(site):
    return site.person("north")


@pytest.fixture(scope="module")
def south(site):
    return site.person("south")


def started(north, south, **terms):
    """The opening state, the player on roll and the other."""
    state = north.challenge(south, **terms)
    north.act(state, "ready")
    state = south.act(state, "ready")
    return (state, north, south) if state["to_act"] == north.name else (state, south, north)


def a_play(state):
    return str(legal_plays(Position.from_id(state["position_id"]), tuple(state["dice"]))[0])


def test_a_whole_match_over_sockets_ends_with_a_rating(site):
    players = [site.person("east"), site.person("west")]
    state = players[0].challenge(players[1])
    with players[0].socket(state) as first, players[1].socket(state) as second:
        sockets = {players[0].name: first, players[1].name: second}
        assert [first.next()["actions"], second.next()["actions"]] == [["ready", "cancel"]] * 2
        first.send(action="ready", seed="abc")
        assert first.next()["ready"] == second.next()["ready"] == [True, False]
        second.send(action="ready")
        while True:
            states = {name: socket.next() for name, socket in sockets.items()}
            state = states[players[0].name]
            if state["status"] == "finished":
                break
            state = states[state["to_act"]]
            action = (
                {"action": "play", "play": a_play(state)} if state["dice"] else {"action": "roll"}
            )
            sockets[state["to_act"]].send(decision=state["decision"], **action)

    def winner():
        return players[0].get(f"players/{state['winner']}/")

    wait_for(lambda: winner()["experience"])
    assert (winner()["rating"], winner()["experience"]) == (1510, 1)


def test_a_ready_from_the_page_lapses_as_it_closes_and_one_with_a_token_stands(north, south):
    state = north.challenge(south, clock={"reserve": 600, "delay": 12})
    for socket in (north.page_socket(state), south.socket(state)):
        with socket:
            socket.next("state")
            socket.send(action="ready")
            assert socket.next("state")["status"] == "waiting"
        wait_for(lambda: north.state(state)["left"] == [True, False])
    assert north.act(state, "ready")["status"] == "playing"


def test_a_refusal_on_a_socket_says_why_and_leaves_it_open(north, south):
    state, mover, __ = started(north, south)
    with mover.socket(state) as socket:
        socket.next()
        socket.send(action="play", decision=state["decision"], play="bar/20")
        assert socket.next() == {
            "type": "error",
            "code": "illegal",
            "detail": "You have no checker on the bar.",
        }
        socket.send(action="play", decision=state["decision"] - 1, play=a_play(state))
        assert socket.next()["code"] == "stale"
        for nonsense in (
            "{",
            "[]",
            '{"action": "fly"}',
            '{"action": "play", "decision": "x"}',
            b"\xff",
        ):
            socket.connection.send(nonsense)
            assert socket.next()["type"] == "error"
        socket.send(action="play", decision=state["decision"], play=a_play(state))
        assert socket.next()["decision"] == state["decision"] + 1


def test_eight_copies_of_one_action_at_once_apply_once(north, south):
    state, mover, other = started(north, south)
    for player, body in (
        (mover, {"action": "play", "play": a_play(state)}),
        (other, {"action": "roll"}),
    ):
        body["decision"] = player.state(state)["decision"]
        path = f"matches/{state['id']}/actions/"
        with ThreadPoolExecutor(8) as pool:
            sent = [pool.submit(player.api.post, path, json=body) for __ in range(8)]
        assert sorted(each.result().status_code for each in sent) == [200] + [409] * 7
    assert mover.state(state)["decision"] == state["decision"] + 2


def test_celery_ends_a_match_on_time_with_nobody_connected(north, south):
    state, __, other = started(north, south, clock={"reserve": 1, "delay": 1})
    wait_for(lambda: north.state(state)["status"] == "finished")
    state = north.state(state)
    assert (state["ending"], state["winner"]) == ("timeout", other.name)


def test_a_visitor_watches_but_cannot_act(site, north, south):
    state, mover, __ = started(north, south)
    with Socket(site, f"/ws/matches/{state['id']}/") as socket:
        assert (seen := socket.next())["actions"] == [] and seen["plays"] is None
        socket.send(action="resign")
        assert socket.next()["code"] == "not_authenticated"
        mover.act(state, "play", play=a_play(state))
        assert socket.next()["last_play"]["text"] == a_play(state)


def test_a_private_match_has_no_socket_for_others(site, north, south):
    state = north.challenge(south, private=True)
    for headers in (None, site.person().headers):
        with pytest.raises(InvalidStatus, match="403"):
            Socket(site, f"/ws/matches/{state['id']}/", headers)
    with south.socket(state) as socket:
        assert socket.next()["private"]


def test_a_login_cookie_works_only_from_our_own_pages(site, north, south):
    path = f"/ws/matches/{north.challenge(south)['id']}/"
    cookie = {"Cookie": f"sessionid={north.pages.cookies['sessionid']}"}
    with Socket(site, path, cookie, origin=site.url) as socket:
        assert socket.next()["seat"] == 0
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site, path, cookie, origin="http://elsewhere.example")


@pytest.mark.parametrize("path", ["/ws/matches/nosuch00/", "/ws/nothing/"])
def test_a_socket_to_nowhere_is_refused(site, path):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site, path)


def test_a_wrong_token_is_refused_rather_than_made_a_spectator(site, north, south):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site, f"/ws/matches/{north.challenge(south)['id']}/", {"Authorization": "Bearer no"})


def test_signing_out_or_revoking_a_token_closes_only_its_own_sockets(site, south):
    person = site.person()
    state = person.challenge(south)
    cookie = {"Cookie": f"sessionid={person.pages.cookies['sessionid']}"}
    with (
        person.socket(state) as by_token,
        Socket(site, f"/ws/matches/{state['id']}/", cookie) as by_login,
    ):
        by_token.next(), by_login.next()
        person.submit("/settings/tokens/", revoke=person.token[:15])
        with pytest.raises(ConnectionClosed):
            by_token.next()
        by_login.send(type="ping")
        assert by_login.next()["server_time"] == pytest.approx(time.time(), abs=60)
        person.submit("/signout/")
        with pytest.raises(ConnectionClosed):
            by_login.next()
    assert (
        httpx.get(f"{site.url}/api/v1/me/", headers=person.headers, trust_env=False).status_code
        == 401
    )


def test_players_see_who_is_at_the_board(site, north, south):
    state = north.challenge(south)
    with north.socket(state, "?room=1") as socket:

        def presence():
            message = socket.next("presence")
            return message["players"], message["spectators"]

        assert presence() == ([True, False], 0)
        with south.socket(state):
            assert presence() == ([True, True], 0)
        assert presence() == ([True, False], 0)
        with Socket(site, f"/ws/matches/{state['id']}/"):
            assert presence() == ([True, False], 1)


def test_players_read_the_spectators_chat_only_after_the_end(site, north, south):
    state, __, __ = started(north, south)
    with north.socket(state, "?room=1") as player, site.person().socket(state, "?room=1") as fan:
        fan.send(type="chat", text="Run the back checker")
        assert fan.next("chat")["lines"][0]["room"] == "spectators"
        player.send(type="chat", text="Good luck")
        assert [line["text"] for line in player.next("chat")["lines"]] == ["Good luck"]
        south.act(state, "resign")
        assert [line["text"] for line in player.next("chat")["lines"]] == [
            "Run the back checker",
            "Good luck",
        ]


def test_an_ordinary_page_hears_of_its_readers_challenge_and_nobody_elses(site, north, south):
    person = site.person()
    topics = "&".join(f"topic=player.{number}" for number in range(1, 20))
    with Socket(site, f"/ws/live/?{topics}", person.headers) as socket:
        assert socket.next() == {"type": "hello"}
        north.challenge(south)
        state = south.challenge(person, length=5)
        assert socket.next("notification") == {
            "type": "notification",
            "text": f"{south.name} challenges you (5 points).",
            "url": f"/matches/{state['id']}/",
        }
