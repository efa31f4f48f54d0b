"""The ASGI application: sockets through Channels, and pages and the API through WSGI."""

import asyncio
import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgsite.settings")
wsgi: Any = get_wsgi_application()

from accounts.sockets import LiveSocket, NoSocket, keep_presence  # noqa: E402
from activity.sockets import InboxSocket  # noqa: E402
from bgsite.runtime.bodies import WholeBodies  # noqa: E402
from bgsite.runtime.pools import Pools  # noqa: E402
from bgsite.runtime.vital import exit_unless_cancelled  # noqa: E402
from common.live import hub  # noqa: E402
from games.heartbeat import keep_beating  # noqa: E402
from games.sockets import MatchSocket  # noqa: E402


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    loops = [asyncio.create_task(loop) for loop in (hub().run(), keep_beating(), keep_presence())]
    for loop in loops:
        loop.add_done_callback(exit_unless_cancelled)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for loop in loops:
        loop.cancel()
    await asyncio.gather(*loops, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})


sockets = [
    path("ws/live/", LiveSocket.as_asgi()),
    path("ws/me/", InboxSocket.as_asgi()),
    path("ws/matches/<slug:match_id>/", MatchSocket.as_asgi()),
]

application = ProtocolTypeRouter(
    {
        "http": WholeBodies(Pools(wsgi)),
        "websocket": CookieMiddleware(URLRouter([*sockets, re_path("", NoSocket.as_asgi())])),
        "lifespan": lifespan,
    }
)
