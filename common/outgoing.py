"""The one way in which the site calls an address that a user gave.

It is built on `http.client`, which follows no redirect and knows no proxy, and it makes the
connection itself, so that the address which was checked is the address which is called.
"""

import socket
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Timer
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import TextChoices
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext_lazy as _

from common.addresses import may_call
from common.errors import Invalid

LONGEST_URL = 2000
# For the whole call, however slowly the other side trickles.
CALL_SECONDS = 15.0
_CONNECT_SECONDS = 5.0
_PORTS = {"https": 443, "http": 80}


class Fault(TextChoices):
    """Why a call had no answer."""

    NOT_ALLOWED = "not_allowed", _("The address is not public")
    UNREACHABLE = "unreachable", _("Could not connect")
    CERTIFICATE = "certificate", _("The certificate is not valid")
    NO_ANSWER = "no_answer", _("No answer in time")


@dataclass(frozen=True)
class Call:
    url: str
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)
    method: str = "POST"


class Answer(NamedTuple):
    status: int | None = None
    fault: str = ""
    retry_after: int = 0


class _Target(NamedTuple):
    encrypted: bool
    host: str
    port: int
    path: str


def check_url(url: str) -> None:
    """Refuse what could never be called. A name is judged when it is called, as it can change."""
    target = _target(url)
    if f".{target.host}".rstrip(".").endswith(".localhost"):
        addresses = ["127.0.0.1", "::1"]
    else:
        try:
            found = socket.getaddrinfo(target.host, None, flags=socket.AI_NUMERICHOST)
        except socket.gaierror:
            if target.encrypted or settings.OUTGOING_ALLOW:
                return
            found = []
        addresses = [str(place[0]) for *__, place in found]
    if not any(_may_call(address, target) for address in addresses):
        raise Invalid(
            _("The site calls only public https:// addresses, and those that its operator allows."),
            code="address_not_allowed",
        )


def send(call: Call) -> Answer:
    """The answer's body is never read."""
    target, give_up = _target(call.url), monotonic() + CALL_SECONDS
    plain = _connect(target, give_up)
    if isinstance(plain, Fault):
        return Answer(fault=plain.value)
    # TLS takes the socket over, so the timer needs a handle of its own.
    with plain, plain.dup() as handle:
        timer = Timer(give_up - monotonic(), _cut, [handle])
        timer.daemon = True
        timer.start()
        try:
            answer = _exchange(plain, target, call)
            # Headers that were cut short look like headers that have ended.
            return answer if monotonic() < give_up else Answer(fault=Fault.NO_ANSWER.value)
        except ssl.SSLCertVerificationError:
            return Answer(fault=Fault.CERTIFICATE.value)
        except (OSError, HTTPException):
            return Answer(fault=Fault.NO_ANSWER.value)
        finally:
            timer.cancel()


def _target(url: str) -> _Target:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        path = iri_to_uri(f"{parts.path or '/'}{'?' if parts.query else ''}{parts.query}")
        port = _PORTS[parts.scheme] if parts.port is None else parts.port
        sound = parts.scheme in _PORTS and host and port and url.isprintable()
    except (KeyError, ValueError):
        sound = False
    if not sound or len(url) > LONGEST_URL or " " in url + host:
        raise Invalid(_("That is not a web address. It should start with https://."))
    if "@" in parts.netloc:
        raise Invalid(_("The address cannot have a name and password in it."))
    return _Target(parts.scheme == "https", host, port, path)


def _may_call(address: str, target: _Target) -> bool:
    return may_call(address, settings.OUTGOING_ALLOW, encrypted=target.encrypted)


def _connect(target: _Target, give_up: float) -> socket.socket | Fault:
    try:
        found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    except OSError:
        return Fault.UNREACHABLE
    places = [str(place[0]) for *__, place in found if _may_call(str(place[0]), target)]
    for address in places:
        if (seconds := min(_CONNECT_SECONDS, give_up - monotonic())) > 0:
            with suppress(OSError):
                return socket.create_connection((address, target.port), seconds)
    return Fault.UNREACHABLE if places else Fault.NOT_ALLOWED


def _exchange(plain: socket.socket, target: _Target, call: Call) -> Answer:
    plain.settimeout(CALL_SECONDS)
    connection: HTTPConnection
    if target.encrypted:
        connection = HTTPSConnection(target.host, target.port, context=tls_context())
        connection.sock = tls_context().wrap_socket(plain, server_hostname=target.host)
    else:
        connection = HTTPConnection(target.host, target.port)
        connection.sock = plain
    headers = {"User-Agent": "bgsite", "Content-Type": "application/json", **call.headers}
    with closing(connection):
        connection.request(call.method, target.path, call.body, headers)
        with connection.getresponse() as response:
            wait = response.getheader("Retry-After", "")
    is_number = wait.isascii() and wait.isdigit() and len(wait) < 9
    return Answer(response.status, retry_after=int(wait) if is_number else 0)


@cache
def tls_context() -> ssl.SSLContext:
    """Kept, because reading the system's authorities takes longer than a call does."""
    return ssl.create_default_context()


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
