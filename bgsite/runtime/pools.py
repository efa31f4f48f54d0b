"""Separate threads for each kind of request, so that no kind waits behind another."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.urls import Resolver404, resolve

# A hash keeps a core busy without the interpreter's lock, so hashes get half of the cores at most.
THREADS = {
    "pages": 8,
    "moves": 4,
    "downloads": 2,
    "passwords": 2 if (os.cpu_count() or 1) > 3 else 1,
}

# By the names of their URLs.
MOVES = {"match_state", "match_actions", "ping"}
DOWNLOADS = {"club_download", "download_data", "history_csv", "history_zip"}
DOWNLOADS |= {"fair_play:match_files", "match_files"}
# These wait for a child process to read a match file.
DOWNLOADS |= {"hand_in", "tournaments:match_file", "tournaments:attach", "attach_transcript"}
DRAW_WHEN_POSTED = {"accounts:profile", "clubs:edit", "own_profile"}
HASH_WHEN_POSTED = {
    "accounts:change_password",
    "accounts:reset_confirm",
    "accounts:settings",
    "accounts:setup",
    "accounts:sign_in",
    "accounts:sign_up",
    "delete_account",
}

# A thread goes free once the rest of its answer is within this many pieces, of 4 kB for a file.
_PIECES_AHEAD = 512


def pool_for(method: str, path: str) -> str:
    try:
        name = resolve(path).view_name
    except Resolver404:
        return "pages"
    if name in HASH_WHEN_POSTED and method not in ("GET", "HEAD"):
        return "passwords"
    if name in DRAW_WHEN_POSTED and method not in ("GET", "HEAD"):
        return "downloads"
    return "moves" if name in MOVES else "downloads" if name in DOWNLOADS else "pages"


class Pools:
    """Django's own ASGI handler takes twice the CPU for a request to synchronous views."""

    def __init__(self, wsgi: Any) -> None:
        self.pools = {
            name: WSGIMiddleware(wsgi, workers=threads, send_queue_size=_PIECES_AHEAD)
            for name, threads in THREADS.items()
        }

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.pools[pool_for(scope["method"], scope["path"])](scope, receive, send)
