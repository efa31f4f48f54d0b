"""Waiting for clients on the event loop, where a slow or vanished one holds no thread."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import parse_cookie
from django.utils import timezone

from accounts.sockets import identify
from common.errors import Forbidden
from common.live.threads import in_thread
from common.requests import ARRIVED, LARGEST_BODY, LARGEST_VISITORS_BODY, UNREAD, Unread

logger = logging.getLogger(__name__)
Scope = dict[str, Any]

_PIECE = 2**20


class _Refused(Exception):
    def __init__(self, reason: Unread) -> None:
        self.reason = reason


class _ClientLeft(Exception):
    pass


class WholeBodies:
    """Passes a request on once its body is all here, and gives up on a client that stops reading.

    A body that is refused is passed on empty, for `common.middleware.UnreadBodies` to say why.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        with suppress(_ClientLeft), SpooledTemporaryFile(LARGEST_VISITORS_BODY) as body:
            try:
                size = await _read(scope, receive, body)
            except _Refused as refused:
                size, scope = 0, {**scope, UNREAD: refused.reason}
            # Django reads as much as this header says, and so nothing of a chunked body.
            framing = (b"content-length", b"transfer-encoding")
            headers = [header for header in scope["headers"] if header[0] not in framing]
            headers.append((b"content-length", b"%d" % size))
            scope = {**scope, "headers": headers, ARRIVED: timezone.now()}
            await self.application(scope, partial(_replay, body, size), _Sender(send))


async def _read(scope: Scope, receive: Any, body: IO[bytes]) -> int:
    """Fill `body` and rewind it, and give its size."""
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    allowed, size, more = await _allowance(scope, declared), 0, True
    while more:
        try:
            async with asyncio.timeout(settings.CLIENT_SILENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            raise _Refused(Unread.STALLED) from None
        if message["type"] == "http.disconnect":
            raise _ClientLeft
        piece, more = message.get("body", b""), message.get("more_body", False)
        size += len(piece)
        if size > allowed:
            allowed = await _allowance(scope, size)
        if size <= LARGEST_VISITORS_BODY:
            body.write(piece)
        else:
            await asyncio.to_thread(_write_to_disk, body, piece)
    body.seek(0)
    return size


async def _allowance(scope: Scope, size: int) -> int:
    """How much this client may send, if `size` is within that. Only a large body costs a query."""
    if size <= LARGEST_VISITORS_BODY:
        return LARGEST_VISITORS_BODY
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    try:
        player = await in_thread(identify, {**scope, "cookies": cookies})
    except Forbidden:
        player = None
    except DatabaseError as error:
        logger.error("The database failed: %s", error)
        raise _Refused(Unread.NOT_STORED) from error
    if player is None or player.is_visitor:
        raise _Refused(Unread.TOO_LARGE_FOR_A_VISITOR)
    if size > LARGEST_BODY:
        raise _Refused(Unread.TOO_LARGE)
    return LARGEST_BODY


def _write_to_disk(body: IO[bytes], piece: bytes) -> None:
    try:
        body.write(piece)
        body.flush()
    except OSError as error:
        logger.error("Could not store a request's body: %s", error)
        # Closing flushes again, and would fail again later.
        with suppress(OSError):
            body.close()
        raise _Refused(Unread.NOT_STORED) from error


async def _replay(body: IO[bytes], size: int) -> dict[str, Any]:
    piece = body.read(_PIECE) if size else b""
    return {"type": "http.request", "body": piece, "more_body": bool(size) and body.tell() < size}


class _Sender:
    """Drops the rest of an answer once the client has stopped taking it, to free its thread."""

    def __init__(self, send: Any) -> None:
        self.send, self.given_up = send, False

    async def __call__(self, message: dict[str, Any]) -> None:
        if self.given_up:
            return
        try:
            async with asyncio.timeout(settings.CLIENT_SILENCE_SECONDS):
                await self.send(message)
        except TimeoutError:
            self.given_up = True
