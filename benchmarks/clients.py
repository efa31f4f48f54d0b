"""Programs that play legal matches over sockets, for the load and fault scripts."""

import os
import random
from typing import Any

import django
from websockets.asyncio.client import connect

Json = dict[str, Any]


def use_database_of(env: dict[str, str]) -> None:
    """Set Django up in this process on a site's data, to make players and read what is stored."""
    os.environ.update(env, DJANGO_SETTINGS_MODULE="bgsite.settings")
    django.setup()
    from common.database import bring_up_to_date

    bring_up_to_date()


def match_socket(port: int, match_id: str, token: str | None = None) -> connect:
    headers = {"Authorization": f"Bearer {token}"} if token else None
    url = f"ws://127.0.0.1:{port}/ws/matches/{match_id}/"
    return connect(
        url,
        additional_headers=headers,
        compression=None,
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    )


def choose(state: Json, rng: random.Random) -> Json | None:
    """A random legal action that keeps the match going; None if it is not this player's turn."""
    if state["plays"]:
        nodes, steps, at = state["plays"]["nodes"], [], 0
        while nodes[at]:
            start, end, __, __, at = rng.choice(nodes[at])
            steps.append(f"{start}/{end}")
        return {"action": "play", "play": " ".join(steps), "decision": state["decision"]}
    for action in ("ready", "roll", "take", "decline_resignation"):
        if action in state["actions"]:
            return {"action": action, "decision": state["decision"]}
    return None
