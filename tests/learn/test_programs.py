"""examples/bot.py and the examples in docs/api.md, as written, against the running site."""

import itertools
import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from select import select
from socket import create_connection
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest

from analysis.evaluator import engine_installed
from tests.browser.board_driver import running_play
from tests.support.services import Missing, program, wait_for
from tests.support.site import ROOT, unique

pytestmark = [
    pytest.mark.embedded_only,
    pytest.mark.skipif(not engine_installed(), reason="the site's own bots need an engine"),
]

GUIDE = (ROOT / "docs" / "api.md").read_text()
BOT = [sys.executable, str(ROOT / "examples" / "bot.py")]
ENV = os.environ | {"PYTHONPATH": str(ROOT), "no_proxy": "127.0.0.1"}


def example(heading):
    return re.search(rf"## {heading}\n.*?```\w+\n(.*?)```", GUIDE, re.DOTALL)[1]


def typed(line, person, id=""):
    """What a line of the guide prints, in a shell that has the guide's `api`."""
    try:
        program("curl")
    except Missing as missing:
        pytest.skip(str(missing))
    script = f"{example('Playing a match').splitlines()[0]}\n{line}"
    env = ENV | {"SITE": person.site.url, "TOKEN": person.token, "ID": id}
    printed = subprocess.check_output(["sh", "-c", script], env=env, text=True)
    assert printed and not printed.startswith('{"code"'), f"{line}\n{printed}"
    return json.loads(printed) if printed.startswith("{") else printed


@contextmanager
def bad_line(site, cuts):
    """A way to the site that drops a connection at each of `cuts`, which are used up.

    A cut is the side whose message is lost. Gives its address, and the requests that it carried.
    """
    requests = []

    class Relay(BaseRequestHandler):
        def handle(self):
            with create_connection(("127.0.0.1", site.port)) as far, suppress(OSError):
                ends = {self.request: ("bot", far), far: ("site", self.request)}
                for count in itertools.count():
                    side, other = ends[source := select(list(ends), [], [])[0][0]]
                    if not (data := source.recv(65536)):
                        return
                    if count > 8 and cuts[:1] == [side]:
                        return cuts.pop(0)
                    requests.extend(re.findall(rb"^GET (\S+)", data))
                    other.sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}", requests
        finally:
            server.shutdown()


@contextmanager
def running_bot(url, token):
    with subprocess.Popen([*BOT, url, token], env=ENV, stderr=subprocess.PIPE, text=True) as bot:
        try:
            yield bot
        finally:
            bot.kill()


@pytest.fixture(scope="module")
def author(site):
    return site.person("author")


def test_the_example_bot_plays_a_tournament_on_a_bad_line_and_accepts_a_challenge(site, author):
    name = unique("MyBot")
    token = site.command("token", name, "--create", "--bot").stdout.strip()
    assert author.get(f"players/{name}/")["bot"]
    cuts = ["bot", "site"]

    with bad_line(site, cuts) as (url, requests), running_bot(url, token) as bot:
        id = ""
        for line in example("Tournaments").replace("MyBot", name).splitlines():
            answer = typed(line, author, id)
            id = answer["id"] if "pairings" in answer else id

        def finished():
            assert bot.poll() is None, bot.stderr.read()
            event = author.get(f"tournaments/{id}/")
            return event["status"] == "finished" and event

        event = wait_for(finished, 120, "the tournament to end")
        assert {standing["player"] for standing in event["standings"]} == {name, "BeginnerBot"}
        assert author.get(f"matches/{event['pairings'][0]['match']}/")["ending"] == "played"

        time.sleep(0.5)
        requests.clear()
        time.sleep(2.5)
        assert requests == [], "the bot polls"

        match = author.act(author.challenge(name), "ready")
        wait_for(lambda: author.state(match)["status"] == "playing", what="the bot to accept")
        author.act(match, "resign")
    assert not cuts


def test_the_example_bot_stops_if_its_token_is_wrong(site):
    ended = subprocess.run([*BOT, site.url, "0" * 64], env=ENV, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (1, b"The site does not know that token.\n")


def test_the_guides_match_can_be_played(author):
    def with_dice_to_play():
        now = author.state(state)
        if wanted := {"roll", "take"} & set(now["actions"]):
            author.act(now, wanted.pop())
        return "play" in now["actions"] and now

    state = {"id": ""}
    for line in example("Playing a match").splitlines()[2:]:
        if '"play"' in line:
            now = wait_for(with_dice_to_play)
            line = line.replace("24/18 13/11", running_play(now))
            line = line.replace('"decision": 1', f'"decision": {now["decision"]}')
        answer = typed(line, author, state["id"])
        state = answer if "position_id" in answer else state
    assert (state["winner"], state["ending"]) == ("ClubBot", "resigned")
    assert "5 point match" in answer
    table = re.search(r"\| Field \|.*?\n\n", GUIDE, re.DOTALL)[0]
    named = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in table.strip().splitlines()))
    assert named and set(named) <= set(state)


def test_the_guides_python_runs_without_django():
    script = f"{example('Python')}\nimport sys; assert 'django' not in sys.modules"
    printed = subprocess.check_output([sys.executable, "-c", script], env=ENV, text=True)
    assert len(printed.splitlines()) == 7 and "24/13 " in printed
