import pytest
from django.core.management import call_command

from games.engine import Rules
from tests.support.playing import play_out, start_match

TERMS = {"opponent": "bob", "length": 5, "rated": True, "clock": {"reserve": 600, "delay": 12}}


def act(api, state, action, **more):
    return api.post(f"/api/v1/matches/{state['id']}/actions/", {"action": action, **more})


def test_a_challenge_starts_once_both_are_ready(ann, bob, api_of):
    anns, bobs = api_of(ann), api_of(bob)
    made = anns.post("/api/v1/matches/", TERMS)
    state = made.json()
    assert (made.status_code, state["status"], state["actions"]) == (
        201,
        "waiting",
        ["ready", "cancel"],
    )
    waiting = bobs.get("/api/v1/matches/?status=waiting").json()
    assert ([each["id"] for each in waiting["results"]], waiting["next"]) == ([state["id"]], None)
    assert act(bobs, state, "ready").json()["status"] == "waiting"
    state = act(anns, state, "ready").json()
    assert (
        state["on_roll"]
        == state["to_act"]
        == ("ann" if state["dice"][0] > state["dice"][1] else "bob")
    )
    expected = {
        "status": "playing",
        "players": ["ann", "bob"],
        "length": 5,
        "score": [0, 0],
        "winner": None,
        "ending": None,
        "position_id": "4HPwATDgc/ABMA",
        "cube": {"value": 1, "owner": None},
        "crawford": False,
    }
    assert {name: state[name] for name in expected} == expected


@pytest.mark.parametrize("who", ["ann", "bob"])
def test_either_player_can_cancel_a_challenge(ann, bob, api_of, who):
    state = api_of(ann).post("/api/v1/matches/", TERMS).json()
    state = act(api_of({"ann": ann, "bob": bob}[who]), state, "cancel").json()
    assert (state["status"], state["actions"], state["winner"]) == ("cancelled", [], None)
    assert not bob.notifications.filter(read=False).exists()
    assert ("bob declined your challenge." in map(str, ann.notifications.all())) == (who == "bob")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"opponent": "nobody"}, "no player called nobody"),
        ({"opponent": "ANN"}, "yourself"),
        ({"length": 26}, "length"),
        ({"length": "five"}, "length"),
        ({"length": 0}, "cannot be rated"),
        ({"jacoby": True}, "unlimited play"),
        ({"clock": {"reserve": -1, "delay": 1}}, "clock: reserve"),
        ({"clock": {"reserve": 0, "delay": 0}}, "at least a second"),
        ({"clock": {"reserve": "NaN", "delay": 1}}, "clock"),
        ({"clock": 5}, "clock"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(ann, bob, api_of, change, reason):
    response = api_of(ann).post("/api/v1/matches/", TERMS | change)
    assert (response.status_code, set(response.json())) == (400, {"code", "detail"})
    assert reason in response.json()["detail"]


def test_each_refusal_has_its_own_status(ann, bob, cyd, api_of):
    match = start_match(ann, bob)
    state, mover, decision = {"id": match.id}, api_of(match.to_act), match.state.decision
    for response, status, code in [
        (act(mover, state, "play", decision=decision, play="6/off"), 400, "illegal"),
        (act(mover, state, "play", decision=decision, play="run"), 400, "unreadable"),
        (act(mover, state, "expire", decision=decision), 400, "invalid"),
        (act(api_of(None), state, "resign"), 401, "not_authenticated"),
        (act(api_of(cyd), state, "resign"), 403, "not_seated"),
        (act(mover, {"id": "missing0"}, "resign"), 404, "not_found"),
        (act(mover, state, "roll", decision=decision + 1), 409, "stale"),
        (
            mover.post(
                f"/api/v1/matches/{match.id}/actions/", "{", content_type="application/json"
            ),
            400,
            "parse_error",
        ),
        (mover.get("/api/v1/nothing/"), 404, "not_found"),
    ]:
        assert (response.status_code, response.json()["code"]) == (status, code)


def test_a_finished_match_has_a_scoresheet_and_a_file(ann, bob, api_of):
    match = play_out(start_match(ann, bob, Rules(1)))
    [game] = api_of(None).get(f"/api/v1/matches/{match.id}/games/").json()["results"]
    assert (game["winner"], game["points"], game["score"]) == (match.state.winner, 1, match.score)
    export = api_of(None).get(f"/api/v1/matches/{match.id}/export.mat", HTTP_ACCEPT="text/plain")
    assert "1 point match" in export.text
    assert export.text.index("ann : 0") < export.text.index("bob : 0")


@pytest.mark.parametrize(
    "path",
    [
        "/matches/{}/",
        "/api/v1/matches/{}/",
        "/api/v1/matches/{}/dice/",
        "/api/v1/matches/{}/games/",
        "/api/v1/matches/{}/export.mat",
    ],
)
def test_a_private_match_is_for_its_players_alone(ann, bob, cyd, client_of, path):
    path = path.format(start_match(ann, bob, private=True).id)
    assert [client_of(who).get(path).status_code for who in (ann, bob, cyd, None)] == [
        200,
        200,
        404,
        404,
    ]


def test_a_private_match_is_in_no_list_that_a_stranger_reads(ann, bob, cyd, client_of):
    playing, over = (
        start_match(ann, bob, private=True),
        play_out(start_match(ann, bob, private=True)),
    )
    for path in (
        "/",
        "/play/",
        "/players/ann/",
        "/players/ann/matches/",
        "/api/v1/matches/?player=ann",
    ):
        text = client_of(cyd).get(path).text
        assert playing.id not in text and over.id not in text
    assert over.id in client_of(bob).get("/players/ann/").text


def test_the_openapi_document_is_valid_and_has_a_page(db, client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/matches/{id}/actions/" in client.get("/api/v1/schema/").json()["paths"]
    assert "swagger-ui" in client.get("/api/v1/docs/").text
