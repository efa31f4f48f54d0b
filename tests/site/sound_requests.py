"""A valid request for each route, so that a refusal is about who is asking and not about what."""

from django.core.files.uploadedfile import SimpleUploadedFile

from analysis import services as analysis
from games.engine import legal_plays
from tests.support.receivers import Browser
from tests.support.site import PASSWORD

USUAL = {
    **dict.fromkeys(["reason", "text", "name", "title"], "Something"),
    **dict.fromkeys(["player", "winner", "opponent"], "opponent"),
    **dict.fromkeys(["table", "entry_fee", "re_entry_fee", "added", "kept_percent"], 1),
    "percentages": [100],
    "side_pool_percentages": [100],
    "side_pool_fee": 1,
    **dict.fromkeys(["length", "match_length", "points", "seconds"], 1),
    "play_minutes": 10,
    **dict.fromkeys(["entry_points", "win_points", "promoted"], 1),
    **dict.fromkeys(["password", "old_password"], PASSWORD),
    **dict.fromkeys(["new_password1", "new_password2"], "a double six at last"),
    "position": "4HPwATDgc/ABMA:cInlAAAAAAAE",
    "other": "player",
    "language": "en-gb",
    "loser": "player",
    "into": "member",
    "players": ["player", "opponent"],
    "action": "ready",
    "format": "round_robin",
    "mode": "online",
    "role": "director",
    "do": "mute 1",
    "change": "director",
    "order": "day-first",
    "division_size": 2,
    "deadline": "2999-01-01T00:00:00Z",
    "time": "2999-01-01T00:00:00Z",
    "times": ["2999-01-01T00:00:00Z"],
    "starts_on": "2999-01-01",
    "ends_on": "2999-01-02",
}
RESULTS = "Date,Winner,Loser,Length\n2020-01-31,player,opponent,5"
EVENT = {"clock": "none", "no_show_minutes": 5, "seeding": "random", "access": "anyone"}


def body_for(method, path, world):
    """The query or the body of a request. `path` is as access.txt has it."""
    if method == "GET":
        if path.startswith(("/analysis/answer/", "/analysis/diagram", "/collections/save/")):
            return {"id": USUAL["position"]}
        return {"dice": "31"} if path.endswith("/plays/") else {}
    return USUAL | {"club": world.club.slug} | _particular(path, world)


def _particular(path, world):
    match path:
        case _ if "/opens/" in path:
            division, lines = world.names["division"], ("TOTAL", "INITIAL")
            formset = {f"session-{name}_FORMS": 0 for name in lines}
            return {"events": [division], "tournament": division, "player": "", **formset}
        case "/api/v1/clubs/{club}/import/results/" | "/clubs/{club}/import/results/":
            return {"text": RESULTS}
        case "/api/v1/clubs/{club}/members/" | "/clubs/{club}/members/":
            return {"player": "newcomer"}
        case "/clubs/{club}/results/new/":
            director, player = world.people["D"].pk, world.people["P"].pk
            return {"winner": director, "loser": player, "opponent": director, "outcome": "won"}
        case "/api/v1/clubs/{club}/webhooks/" | "/clubs/{club}/webhooks/":
            return {"kind": "slack", "url": "https://hooks.invalid/", "types": ["club.news"]}
        case "/clubs/{club}/webhooks/{webhook}/":
            return {"do": "test"}
        case "/api/v1/me/devices/":
            return Browser("https://push.invalid/").subscription
        case "/api/v1/matches/":
            return {"club": None}
        case "/api/v1/quick-pairing/" | "/play/pair/":
            return {"clock": "speed", "terms": "1 speed"}
        case "/challenges/new/":
            return {"who": "lobby", "clock": "none"}
        case "/clubs/new/" | "/clubs/{club}/edit/":
            return {"joining": "open"}
        case "/clubs/{club}/ladders/new/":
            return {"players": [], "days_per_round": 7}
        case "/clubs/{club}/leagues/new/":
            return {"players": [world.people[key].pk for key in "MP"]}
        case "/clubs/{club}/tournaments/new/" | "/tournaments/{tournament}/settings/":
            return EVENT
        case "/api/v1/pairings/{pairing}/file/":
            return {"file": "AAAA"}
        case "/import/":
            return {"files": SimpleUploadedFile("match.mat", world.a_file("Another"))}
        case "/manage/demo/":
            return {"do": "add"}
        case "/practice/{mistake}/" | "/api/v1/mistakes/{mistake}/answer/":
            step = analysis.find_problem(world.people["P"], world.names["mistake"]).step
            return {"answer": str(legal_plays(step.position, step.dice)[0])}
        case "/api/v1/transcriptions/{draft}/entries/":
            return {"text": "double"}
        case "/transcribe/" | "/api/v1/transcriptions/":
            return {"first": "Ann", "second": "Bob"}
        case "/matches/{import}/attach/" | "/api/v1/pairings/{pairing}/transcript/":
            return {"match": world.names["import"], "pairing": world.names["pairing"]}
        case "/collections/":
            return {"club": ""}
        case "/settings/":
            return {"form": "contact"}
    return {}
