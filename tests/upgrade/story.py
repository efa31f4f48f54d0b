"""A club's life on the first release, and what the API then says. Runs on that release's code."""

import json
import sys
from pathlib import Path

import django

django.setup()

from django.utils import timezone  # noqa: E402
from rest_framework.test import APIClient  # noqa: E402

from accounts import services as accounts  # noqa: E402
from accounts.models import Player, User  # noqa: E402
from bgsite.celery import app  # noqa: E402
from common import keys  # noqa: E402
from games.engine import Position, legal_plays  # noqa: E402
from games.models import Match  # noqa: E402
from games.services import record_heartbeat  # noqa: E402
from tests.support.site import PASSWORD  # noqa: E402
from tournaments.models import League, Race  # noqa: E402

# Gordon deletes his account before the upgrade, and Leaver after it.
NAMES = ["dora", "ann", "bob", "cyd", "dan", "eve", "fay", "gus", "hal", "Gordon", "Leaver"]
RULING = {"reason": "As agreed.", "confirm": True}
tokens = {}


def api(name, path, body=None):
    client = APIClient(headers={"Authorization": f"Bearer {tokens[name]}"} if name else {})
    address = path if path.startswith("http") else f"/api/v1/{path}"
    response = client.get(address) if body is None else client.post(address, body, "json")
    assert body is None or response.status_code < 300, (path, response.content)
    if response.status_code not in (200, 201):
        return response.status_code
    return response.json() if "json" in response["Content-Type"] else response.content.decode()


def submit(name, path, **fields):
    client = APIClient()
    client.force_login(User.objects.get(username=name))
    assert client.post(path, fields, "multipart").status_code == 302, path


def run_tasks(*apps):
    app.loader.import_default_modules()
    for name in app.conf.beat_schedule:
        if name.startswith(apps):
            app.tasks[name]()


class Event:
    def __init__(self, name, format, players, guests=(), **settings):
        settings = {"mode": "over_the_board", "match_length": 3, **settings}
        body = {"club": "riverside", "name": name, "format": format, **settings}
        self.path = f"tournaments/{api('dora', 'tournaments/', body)['id']}/"
        self.entries = {
            who: api("dora", f"{self.path}entries/", {kind: who})["id"]
            for kind, names in (("player", players), ("guest", guests))
            for who in names
        }
        api("dora", f"{self.path}seeds/", {"players": [*players, *guests]})
        api("dora", f"{self.path}start/", {})

    def ready(self, player=None):
        run_tasks("tournaments")
        pairings = api("dora", self.path)["pairings"]
        return [p for p in pairings if p["status"] == "ready" and player in (None, *p["players"])]

    def play(self, player=None, by="dora"):
        """A win for this player, or else the next pairing."""
        pairing = self.ready(player)[0]
        result = {"winner": player or pairing["players"][0], "score": [3, 1]}
        api(by, f"pairings/{pairing['id']}/result/", result)
        return pairing["id"]

    def rule(self, player, ruling, /, **more):
        api("dora", f"entries/{self.entries[player]}/{ruling}/", RULING | more)

    def forfeit_both(self):
        api("dora", f"pairings/{self.ready()[0]['id']}/forfeit/", RULING)


def start_match(first, second, **terms):
    match = api(first, "matches/", {"opponent": second, "length": 5, "rated": True, **terms})
    for name in (first, second):
        match = api(name, f"matches/{match['id']}/actions/", {"action": "ready"})
    return match


def take_turns(match, turns):
    for __ in range(turns):
        action = {"action": "roll", "decision": match["decision"]}
        if match["dice"]:
            play = legal_plays(Position.from_id(match["position_id"]), tuple(match["dice"]))[0]
            action |= {"action": "play", "play": str(play)}
        match = api(match["to_act"], f"matches/{match['id']}/actions/", action)


def found_clubs():
    keys.check()
    for name in [*NAMES, "stranger"]:
        tokens[name] = accounts.create_token(accounts.sign_up(name, PASSWORD))
    User.objects.filter(username="dora").update(is_staff=True, is_superuser=True)
    api("dora", "clubs/", {"name": "Riverside"})
    for name in NAMES[1:]:
        api(name, "clubs/riverside/members/", {"player": name})
    api("ann", "clubs/", {"name": "Back Room", "private": True, "joining": "open"})
    api("bob", "clubs/back-room/members/", {"player": "bob"})
    api("cyd", "clubs/", {"name": "Choosy", "joining": "request"})
    for name in ("Gordon", "Leaver", "hal"):
        api(name, "clubs/choosy/members/", {"player": name})
    season = {"name": "Season", "starts_on": "2000-01-01", "ends_on": "2099-12-31"}
    api("dora", "races/", {"club": "riverside", **season})
    results = "Date,Winner,Loser,Length\n2019-03-01,ann,Old Tom,5\n2019-03-08,Old Tom,Leaver,7\n"
    imported = api("dora", "clubs/riverside/import/results/", {"text": results, "store": True})
    assert imported["added"] == 2
    api("hal", f"guests/{Player.objects.get(name='Old Tom').pk}/claim/", {})


def hold_events():
    event = Event("Consolation", "consolation", NAMES[1:7], ["Pat O'Dell", "Pat O’Dell"])
    for __ in range(5):
        event.play()
    api("dora", f"{event.path}announcements/", {"text": "Leaver has brought the cake."})

    event = Event("Round Robin", "round_robin", NAMES[1:7])
    event.play("ann")
    event.play("bob")
    event.rule("ann", "withdraw")

    event = Event("Groups", "groups", NAMES[1:9], group_size=4, qualifiers=2)
    event.play("ann")
    event.play("bob")
    event.rule("ann", "withdraw")

    event = Event("Nobody Came", "knockout", ["ann", "bob"])
    api("dora", f"pairings/{event.ready()[0]['id']}/forfeit/", RULING | {"player": "bob"})

    event = Event("Empty Final", "knockout", NAMES[1:5])
    event.play()
    event.play()
    event.forfeit_both()

    event = Event("Corrected", "knockout", ["eve", "fay"], time_zone="Pacific/Auckland")
    pairing = event.play("eve", by="eve")
    api("fay", f"pairings/{pairing}/result/", {"winner": "eve", "score": [3, 1]})
    run_tasks("ratings")
    api("dora", f"pairings/{pairing}/correct/", RULING | {"winner": "fay", "score": [3, 2]})

    event = Event("Substitutes", "round_robin", ["ann", "bob", "Gordon", "Leaver"])
    event.rule("bob", "substitute", guest="Stand In")
    event.play("ann")
    event.play("Gordon")
    event.rule("ann", "substitute", player="cyd")
    event.rule("Gordon", "substitute", player="dan", reason="Gordon has a cold.")
    event.rule("Leaver", "substitute", player="eve", reason="Leaver went home.")

    # Neither had played, so only the log says that they were ever in it.
    event = Event("Early Substitutes", "knockout", ["gus", "hal", "Gordon", "Leaver"])
    event.rule("Gordon", "substitute", player="ann")
    event.rule("Leaver", "substitute", player="bob")

    for number, name in enumerate(("Gordon", "Leaver"), 1):
        event = Event(f"Disputed {number}", "knockout", [name, "gus"])
        pairing = event.play(name, by=name)
        api("gus", f"pairings/{pairing}/dispute/", {})
        event.play(name)
        Event(f"Unconfirmed {number}", "knockout", [name, "hal"]).play(name, by=name)


def quarrel():
    for name in ("Gordon", "Leaver"):
        match = start_match(name, "ann")
        api("ann", f"matches/{match['id']}/actions/", {"action": "resign"})
        api(name, f"matches/{match['id']}/rematch/", {})
        match = api("bob", "matches/", {"opponent": name, "length": 1, "rated": False})
        api(name, f"matches/{match['id']}/actions/", {"action": "cancel"})
        api(name, "matches/", {"opponent": "cyd", "length": 1, "rated": False})
        submit("fay", f"/players/{name}/report/", text=f"{name} was rude.")
    submit("gus", "/players/hal/report/", text="He and Leaver stall.", block="on")
    submit("Gordon", "/settings/delete/", password=PASSWORD)
    del tokens["Gordon"]


def answers():
    """Each is the label that a difference is reported under, who asked, the path and the answer."""

    def ask(label, name, path):
        answer = api(name, path)
        found.append([label, name, path, answer])
        if isinstance(answer, dict) and answer.get("next"):
            more = ask(label, name, answer["next"].partition("/api/v1/")[2])
            return answer["results"] + more
        return answer.get("results", answer) if isinstance(answer, dict) else answer

    found = []
    for name in tokens:
        for path in ("me/", "me/preferences/", "me/notifications/", "matches/"):
            ask(f"{name}: {path}", name, path)
        ask(f"players/{name}/", "dora", f"players/{name}/")
    for path in ("players/", "bots/", "challenges/"):
        ask(path, "dora", path)
    for kind, model in (("leagues", League), ("races", Race)):
        for each in model.objects.all():
            ask(f"{each.name}: ", "dora", f"{kind}/{each.pk}/")
    for club in ask("clubs/", "ann", "clubs/"):
        owner = {"riverside": "dora", "choosy": "cyd"}.get(club["slug"], "ann")
        for part in ("", "members/", "applications/", "claims/"):
            ask(f"{club['name']}: {part}", owner, f"clubs/{club['slug']}/{part}")
    for event in ask("tournaments/", "dora", "tournaments/"):
        for part in ("", "log/", "standings.csv", "results.csv"):
            ask(f"{event['name']}: {part}", "dora", f"tournaments/{event['id']}/{part}")
    for match in Match.objects.order_by("created_at"):
        label = f"{match.event_name or match.source} match"
        ask(f"{label}: ", "dora", f"matches/{match.id}/")
        if match.source == "online":
            for part in ("games/", "dice/", "report/", "export.mat"):
                ask(f"{label}: {part}", "dora", f"matches/{match.id}/{part}")
    return found


if __name__ == "__main__":
    found_clubs()
    hold_events()
    quarrel()
    for __ in range(3):
        run_tasks("tournaments", "ratings", "analysis")
    live = start_match("dan", "eve", clock={"reserve": 600, "delay": 12})
    take_turns(live, 6)
    record_heartbeat()
    site = {"at": timezone.now().isoformat(), "tokens": tokens, "live": live["id"]}
    Path(sys.argv[1]).write_text(json.dumps(site | {"answers": answers()}))
