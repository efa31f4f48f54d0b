"""What every socket shares, and the one that ordinary pages use."""

import asyncio
import logging
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib import import_module
from types import SimpleNamespace
from typing import Any
from urllib.parse import parse_qs, urlsplit

import orjson
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from accounts import presence
from accounts.authentication import ONLY_READS, READ_ONLY_PREFIX, TokenAuthentication
from accounts.languages import follow_account
from accounts.models import Player
from accounts.services import visitor_in
from common.bounds import read_json
from common.errors import Forbidden, Invalid, Refusal, Unavailable, as_refusal
from common.limits import Limit
from common.live import Message, hub
from common.live.feeds import Locale, Watcher
from common.live.threads import attempt, in_thread, write
from common.middleware import zone_in

logger = logging.getLogger(__name__)

MESSAGES = Limit("messages", 300, 10)
SOCKETS_PER_PLAYER = 100
SOCKETS_PER_ADDRESS = 500
LONGEST_BACKLOG = 200
SERVER_STOPPING = 1012
TRY_AGAIN_LATER = 1013

_sockets_of: Counter[object] = Counter()
_connections: set[int] = set()


def open_sockets() -> int:
    """In this process."""
    return _sockets_of.total()


async def keep_presence() -> None:
    """Keep the record of this process's sockets fresh, and clear it when the process stops."""
    try:
        if not settings.REDIS_URL:
            # This is the site's only process, so any other has crashed.
            await attempt(presence.forget_other_processes)
        while True:
            await attempt(presence.refresh, list(_connections))
            await asyncio.sleep(presence.REFRESH_SECONDS)
    finally:
        await attempt(presence.leave_all)


def _headers(scope: dict[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def _browser_language(scope: dict[str, Any]) -> str:
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["HTTP_ACCEPT_LANGUAGE"] = _headers(scope).get("accept-language", "")
    return translation.get_language_from_request(request)


def bearer_token(scope: dict[str, Any]) -> str | None:
    scheme, __, token = _headers(scope).get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def identify(scope: dict[str, Any]) -> Player | None:
    """The player behind a socket's bearer header or session cookie, if there is one."""
    headers = _headers(scope)
    if (token := bearer_token(scope)) is not None:
        try:
            user, __ = TokenAuthentication().authenticate_credentials(token.encode())
        except AuthenticationFailed as error:
            raise Forbidden(error.detail) from error
    elif key := scope["cookies"].get(settings.SESSION_COOKIE_NAME):
        # Another site's page can open a socket with our cookie, but never with our token.
        origin = headers.get("origin")
        if (
            origin
            and origin != settings.SITE_URL
            and urlsplit(origin).netloc != headers.get("host")
        ):
            raise Forbidden(_("This socket was opened by another site."))
        session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user = auth.get_user(SimpleNamespace(session=session))  # type: ignore[arg-type]
        if not user.is_authenticated:
            return visitor_in(session)
    else:
        return None
    player: Player = user.player
    return player


class Socket(AsyncWebsocketConsumer):
    """JSON both ways. Subclasses say what to listen to, and answer the client and the hub."""

    player: Player | None = None
    read_only = False
    room = ""
    close_code: int | None = None

    async def admit(self) -> None:
        """Raise a refusal to keep the client out, or `listen` to what it should hear."""

    async def greet(self) -> None:
        """Send what a client needs on arrival, and again after messages may have been lost."""

    async def part(self) -> None:
        """Do what follows from the client's having left its room."""

    async def from_client(self, message: Message) -> None:
        await self.send_json({"type": "pong", "server_time": time.time()})

    async def from_hub(self, message: Message) -> None:
        await self.send_json(message)

    def listen(self, topic: str) -> None:
        self.topics.append(topic)
        hub().listen(topic, self._heard)

    def query(self, name: str) -> list[str]:
        return parse_qs(self.scope["query_string"].decode("latin-1")).get(name, [])

    async def send_json(self, message: Message) -> None:
        await self.base_send({"type": "websocket.send", "text": orjson.dumps(message).decode()})

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.topics: list[str] = []
        self.backlog: asyncio.Queue[Message] = asyncio.Queue()
        self.relay: asyncio.Task[None] | None = None
        self.connection_id: int | None = None
        self.counted_as: object = None
        self.window, self.received = 0, 0
        self.scope, self.base_send = scope, send
        try:
            # For each message, Channels' own loop would start a task, and go to a thread to tidy
            # connections, which `in_thread` does already.
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
                await asyncio.sleep(0)  # A client with many messages takes turns with the rest.
        except StopConsumer:
            pass
        finally:
            await self._leave()

    async def connect(self) -> None:
        try:
            translation.activate(_browser_language(self.scope))
            self.player = await in_thread(identify, self.scope)
            follow_account(self.player)
            self.read_only = (bearer_token(self.scope) or "").startswith(READ_ONLY_PREFIX)
            self._count()
            await self.admit()
            await self._arrive()
        except (Unavailable, DatabaseError):
            # After a refused handshake, Firefox would hold the next one back for up to a minute.
            await self.accept()
            await self.close(TRY_AGAIN_LATER)
            return
        except Refusal:
            await self.close()
            return
        if player := self.player:
            self.listen(f"visitor.{player.pk}" if player.is_visitor else f"user.{player.user_id}")
        await self.accept()
        self.relay = asyncio.create_task(self._relay())

    async def disconnect(self, code: int) -> None:
        self.close_code = code

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            self._pace()
            message = _parse(text_data or bytes_data or "")
            if self.read_only and message.get("type") not in ("ping", "sync"):
                raise Forbidden(ONLY_READS, code="read_only")
            await self.from_client(message)
        except (Refusal, DatabaseError) as error:
            refusal = as_refusal(error)
            if not isinstance(refusal, Refusal):
                raise
            await self.send_json({"type": "error", "code": refusal.code, "detail": refusal.detail})

    def _count(self) -> None:
        if open_sockets() >= settings.MOST_SOCKETS:
            logger.warning(
                "Turned a socket away: the limit on open files (ulimit -Hn) leaves room for %s.",
                settings.MOST_SOCKETS,
            )
            raise Unavailable(_("Too many sockets are open."))
        account = self.player.user_id if self.player else None
        who = account or (self.scope.get("client") or ("",))[0]
        most = SOCKETS_PER_PLAYER if account else SOCKETS_PER_ADDRESS
        if settings.RATE_LIMITS and _sockets_of[who] >= most:
            raise Forbidden(_("Too many sockets are open."))
        _sockets_of[who] += 1
        self.counted_as = who

    async def _arrive(self) -> None:
        # A program that only reads must not make its owner seem to be at the board.
        player_id = self.player.pk if self.player and not self.read_only else None
        if player_id or self.room:
            self.connection_id = await write(presence.arrive, player_id, self.room)
            _connections.add(self.connection_id)

    def _pace(self) -> None:
        window, elapsed = divmod(int(time.time()), MESSAGES.seconds)
        self.window, self.received = window, self.received + 1 if window == self.window else 1
        if settings.RATE_LIMITS and self.received > MESSAGES.times:
            raise MESSAGES.refusal(MESSAGES.seconds - elapsed)

    def _heard(self, message: Message) -> None:
        if self.backlog.qsize() >= LONGEST_BACKLOG:
            # A client this far behind is better served by a fresh start than by the history.
            while not self.backlog.empty():
                self.backlog.get_nowait()
            message = {"type": "resync"}
        self.backlog.put_nowait(message)

    async def _relay(self) -> None:
        try:
            await self.greet()
            while True:
                # Held in a variable, each socket's last message would stay for the collector.
                await self._pass_on(await self.backlog.get())
        except Refusal:
            await self.close(4403)
        except DatabaseError:
            await self.close(TRY_AGAIN_LATER)
        except (OSError, RuntimeError):
            pass  # The client left while something was on its way.

    async def _pass_on(self, message: Message) -> None:
        if message["type"] not in ("recheck", "resync"):
            await self.from_hub(message)
        elif await in_thread(identify, self.scope) != self.player:
            raise Forbidden(_("You have been signed out."))
        elif message["type"] == "resync":
            await self.greet()

    async def _leave(self) -> None:
        for topic in self.topics:
            hub().ignore(topic, self._heard)
        if self.counted_as is not None:
            _sockets_of[self.counted_as] -= 1
            if not _sockets_of[self.counted_as]:
                del _sockets_of[self.counted_as]
        if self.relay:
            self.relay.cancel()
        if self.connection_id is not None:
            _connections.discard(self.connection_id)
            if self.close_code != SERVER_STOPPING:
                await attempt(presence.leave, self.connection_id, self.room)
                await self.part()


def _parse(data: str | bytes) -> Message:
    message = read_json(data)
    if not isinstance(message, dict):
        raise Invalid(_("A message must be a JSON object."), code="parse_error")
    return message


class LiveSocket(Socket):
    """Keeps an ordinary page up to date, and tells it its reader's news.

    Its query has a `topic` for each that the page fetches itself after any change, and
    `part=<topic> <name> <stamp>` for each of `common.live.parts`.
    """

    watchers: Sequence[Watcher] = ()
    greeted = False

    async def admit(self) -> None:
        for topic in self.query("topic")[:20]:
            if not topic.startswith("player."):
                self.listen(f"live.{topic}")
        if self.player:
            self.listen(f"live.player.{self.player.pk}")

        stamps: dict[str, dict[str, str]] = defaultdict(dict)
        for words in self.query("part")[:12]:
            if found := re.fullmatch(r"([\w.]{1,40}) (\S{1,100}) (\w{1,20})", words, re.ASCII):
                stamps[found[1]][found[2]] = found[3]
        locale = Locale(zone_in(self.scope["cookies"]), translation.get_language())
        reader = self.player.pk if self.player else None, locale
        self.watchers = [Watcher(topic, *reader, stamps[topic], self._heard) for topic in stamps]

    async def greet(self) -> None:
        for watcher in self.watchers:
            if self.greeted:  # What was on its way may have been dropped.
                watcher.stamps.update(dict.fromkeys(watcher.stamps, ""))
            watcher.start()
        self.greeted = True
        await self.send_json({"type": "hello"})

    async def from_hub(self, message: Message) -> None:
        if message["type"] == "part":
            await self.send(bytes_data=message["frame"])
        elif message["type"] == "activity":
            shown = {"text": message["text"], "url": message["url"]}
            await self.send_json({"type": "notification", **shown})
        else:
            await super().from_hub(message)

    async def _leave(self) -> None:
        for watcher in self.watchers:
            watcher.stop()
        await super()._leave()


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
