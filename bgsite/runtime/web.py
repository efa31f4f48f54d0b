"""The web server, and the address at which people reach it."""

import asyncio
import errno
import gc
import ipaddress
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType

import uvicorn
from django.core.management import CommandError

from .keepalive import QuietProtocol

LARGEST_MESSAGE = 8 * 1024


def listen(host: str, port: int) -> list[socket.socket]:
    """`::` is every address of both kinds. One socket for both would disguise IPv4's addresses."""
    first = _listen(host, port)
    bound, port = first.getsockname()[:2]
    return [first, _listen("0.0.0.0", port)] if bound == "::" else [first]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OverflowError as error:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error


def address_of(listener: socket.socket) -> str:
    """The address to open; for a server on every interface, the one that other devices can use."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = _address_on_the_network()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _address_on_the_network() -> str:
    # Connecting a UDP socket sends nothing; it only asks which interface has the default route.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


class Server(uvicorn.Server):
    """Uvicorn, calling back once it accepts requests."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            "bgsite.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=os.environ.get("BGSITE_PROXIES", "127.0.0.1,::1"),
            # Compression more than doubles a socket's memory, for messages of a kilobyte or two.
            ws_per_message_deflate=False,
            ws=QuietProtocol,
            ws_max_size=LARGEST_MESSAGE,
            ws_ping_interval=20,
            ws_ping_timeout=20,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self.on_ready = on_ready
        self._wake: Callable[[], object] = lambda: None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            # A full collection walks every object of every socket, and stops all play meanwhile.
            gc.freeze()
            # A move gives up the interpreter at each query, and must wait this long to get it back
            # from a thread that is rendering a page or reading a large sheet.
            sys.setswitchinterval(0.0003)
            self.on_ready()

    async def main_loop(self) -> None:
        # Uvicorn's own looks for a signal ten times a second, a fifth of an idle site's work.
        loop, signalled = asyncio.get_running_loop(), asyncio.Event()
        self._wake = partial(loop.call_soon_threadsafe, signalled.set)
        while not await self.on_tick(0):  # It sets the time for the Date header.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await signalled.wait()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self._wake()
