"""A bot that accepts every challenge and plays its tournament matches: python bot.py SITE TOKEN"""

import json
import secrets
import sys
import time
from http.client import HTTPException
from threading import Thread
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from games.engine import Play, Position, legal_plays

TROUBLE = (OSError, HTTPException, WebSocketException)  # The site is down, perhaps for a restart.


def worth(play: Play) -> int:
    """Hit, bear off, hold points and leave few blots. Put your own ideas here."""
    mine = play.result.mine  # Checkers by point, from my side: 0 is borne off and 25 the bar.
    my_pips, their_pips = play.result.pips
    held = sum(count > 1 for count in mine[1:25])
    return their_pips - my_pips + 9 * mine[0] + 3 * held - 3 * mine[1:25].count(1)


def choose(state: dict[str, Any]) -> dict[str, Any] | None:
    """What to do in a match; None while it is not our turn."""
    position = Position.from_id(state["position_id"])  # Seen by whoever is on roll.
    rollers_pips, other_pips = position.pips
    if "ready" in state["actions"]:  # Our seed goes into the dice, so the site cannot pick them.
        return {"action": "ready", "seed": secrets.token_hex(16)}
    if "play" in state["actions"]:
        best = max(legal_plays(position, tuple(state["dice"])), key=worth)
        return {"action": "play", "play": str(best)}
    wishes = ["double"] if rollers_pips < 0.88 * other_pips else []
    wishes += ["roll", "pass" if rollers_pips < 0.8 * other_pips else "take", "accept_resignation"]
    return next(({"action": wish} for wish in wishes if wish in state["actions"]), None)


def play(match_id: str) -> None:
    """Answer each state that the match's socket sends, until the match is over."""
    while True:
        try:
            with connect(f"{sockets}/matches/{match_id}/", additional_headers=headers) as socket:
                for state in map(json.loads, socket):
                    if state["type"] == "error":  # Most often the match has just moved on.
                        print(match_id, state["detail"], file=sys.stderr)
                        time.sleep(1)
                        socket.send('{"type": "sync"}')
                    elif state["status"] in ("finished", "cancelled"):
                        return
                    elif action := choose(state):  # `decision` makes a repeated one harmless.
                        socket.send(json.dumps(action | {"decision": state["decision"]}))
        except TROUBLE as error:
            if isinstance(error, InvalidStatus) and error.response.status_code == 403:
                return
            print(match_id, error, file=sys.stderr)
        time.sleep(1)


def get(url: str) -> Any:
    with urlopen(Request(url, headers=headers), timeout=30) as answer:
        return json.load(answer)


def join_matches(playing: dict[str, Thread]) -> None:
    """Give each of our unfinished matches a thread."""
    for status in ("waiting", "playing"):
        page: Any = {"next": f"{site}/api/v1/matches/?status={status}"}
        while page["next"]:
            page = get(page["next"])
            for match_id in {state["id"] for state in page["results"]} - playing.keys():
                playing[match_id] = Thread(target=play, args=[match_id], daemon=True)
                playing[match_id].start()


def listen() -> None:
    """The bot keeps nothing, so either it or the site can stop at any moment."""
    playing: dict[str, Thread] = {}
    while True:
        try:
            get(f"{site}/api/v1/me/")  # Only to learn if the token is wrong.
            with connect(f"{sockets}/me/", additional_headers=headers) as socket:
                while True:  # Look on connecting, and then only when there is news.
                    join_matches(playing)
                    socket.recv()
                    playing = {key: thread for key, thread in playing.items() if thread.is_alive()}
        except TROUBLE as error:
            if isinstance(error, HTTPError) and error.code == 401:
                sys.exit("The site does not know that token.")
            print(error, file=sys.stderr)
        time.sleep(1)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    site, headers = sys.argv[1].rstrip("/"), {"Authorization": f"Bearer {sys.argv[2]}"}
    sockets = f"{site.replace('http', 'ws', 1)}/ws"
    listen()
