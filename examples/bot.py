"""A bot that accepts every challenge and plays its tournament matches: python bot.py SITE TOKEN"""

import json
import secrets
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from games.engine import Play, Position, legal_plays


def api(path: str, body: dict[str, Any] | None = None) -> Any:
    """GET, or with a body POST. Gives None on a refusal: the caller then reads the state afresh."""
    site, token = sys.argv[1:]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = json.dumps(body).encode() if body else None
    try:
        with urlopen(
            Request(f"{site.rstrip('/')}/api/v1/{path}", data, headers), timeout=30
        ) as got:
            return json.load(got)
    except HTTPError as error:
        if error.code == 401:
            sys.exit("The site does not know that token.")
        print(path, error, file=sys.stderr)  # A 409 only means that the match has moved on.
        time.sleep(int(error.headers.get("Retry-After", 0)))  # A 429 says how long to wait.
    except (OSError, HTTPException) as error:  # The site is down, perhaps for a restart.
        print(path, error, file=sys.stderr)
    return None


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


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    pause = 0.0
    while True:  # The bot keeps nothing, so either it or the site can stop at any moment.
        for status in ("waiting", "playing"):
            for state in (api(f"matches/?status={status}") or {}).get("results", []):
                while state and (action := choose(state)):
                    action["decision"] = state["decision"]  # Makes a late or repeated one harmless.
                    if state := api(f"matches/{state['id']}/actions/", action):
                        pause = 0.0
        pause = min(pause * 1.5 + 0.02, 2)  # Look again soon after acting, and seldom when idle.
        time.sleep(pause)
