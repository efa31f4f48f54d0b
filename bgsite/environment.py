"""What the operator configures, read and checked: the data folder, its keys and the URLs."""

import os
import re
import secrets
import socket
import tempfile
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from common.addresses import Network
from common.files import written_whole

KEY_FILES = {"BGSITE_SECRET_KEY": "secret.key", "BGSITE_DICE_KEY": "dice.key"}
# Each scheme's port, and how it encrypts: from the first byte (SSL), or after STARTTLS (TLS).
SMTP_SCHEMES = {
    "smtp": (25, None),
    "smtp+tls": (587, "EMAIL_USE_TLS"),
    "smtp+ssl": (465, "EMAIL_USE_SSL"),
    "smtps": (465, "EMAIL_USE_SSL"),
}


def named_folder() -> Path:
    folder = Path(os.environ.get("BGSITE_DATA_DIR") or platformdirs.user_data_dir("bgsite"))
    return folder.expanduser().absolute()


def require_site_files() -> None:
    """Refuse before the settings are read, which would make a data folder and keys."""
    folder = named_folder()
    stored = database(folder)
    needed = [folder / name for variable, name in KEY_FILES.items() if not os.environ.get(variable)]
    if stored["ENGINE"] == "common.sqlite":
        needed.insert(0, Path(stored["NAME"]))
    for path in needed:
        try:
            path.stat()
        except OSError as error:
            raise ImproperlyConfigured(
                f"there is no site to read at {path} ({error.strerror}). "
                "Set BGSITE_DATA_DIR to the site's data folder."
            ) from error


def data_folder() -> Path:
    """The folder for everything that the site stores, made if need be."""
    folder = named_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot write to the data folder {folder} ({error.strerror}). "
            "Set BGSITE_DATA_DIR to a folder of your own."
        ) from error
    return folder


def key(variable: str, folder: Path) -> str:
    """A key from the environment, or else from its file, which is generated once."""
    if given := os.environ.get(variable):
        return given
    path = folder / KEY_FILES[variable]
    try:
        if not _stored_key(path):
            # Processes that start together must end up with the same one.
            with FileLock(folder / "keys.lock"):
                if not _stored_key(path):
                    with written_whole(path) as draft:
                        draft.write_text(f"{secrets.token_urlsafe(48)}\n")
        return _stored_key(path)
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {path} ({error.strerror}).") from error


def _stored_key(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""


def url(variable: str, *schemes: str) -> str:
    """A URL from the environment; empty if it is not set."""
    value = os.environ.get(variable, "").strip()
    if not value:
        return ""
    scheme, separator, rest = value.partition("://")
    if not separator or scheme.lower() not in schemes:
        raise ImproperlyConfigured(f"{variable} must be a URL that starts with {schemes[0]}://.")
    # An @ in the value of an option, as in ?user=me@host, does not end a password.
    login = re.sub(r"\?\w+=.*", "", rest).rpartition("@")[0]
    if ":" in login and not rest.startswith("/") and (found := re.search(r"[/?#\[\]]", login)):
        raise ImproperlyConfigured(
            f"{variable} has a {found[0]} in its user name or password. "
            f"Write it as %{ord(found[0]):02X}."
        )
    try:
        sound = urlsplit(value).port != 0
    except ValueError:
        sound = False
    if not sound:
        raise ImproperlyConfigured(
            f"{variable} must be a URL whose host is a name or an address, with a port from 1 to "
            "65535 if it has one."
        )
    return f"{scheme.lower()}://{rest}"


def networks(variable: str) -> list[Network]:
    try:
        listed = os.environ.get(variable, "").replace(",", " ").split()
        return [ip_network(each, strict=False) for each in listed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{variable} must list IP addresses or networks, like 127.0.0.1,10.0.0.0/8: {error}."
        ) from error


def redis_url() -> str:
    address = url("REDIS_URL", "redis", "rediss")
    query = urlsplit(address).query
    if address.startswith("rediss:") and "ssl_cert_reqs" not in parse_qs(query):
        # Unless it is told to, kombu checks no certificate.
        return f"{address.rstrip('?')}{'&' if query else '?'}ssl_cert_reqs=required"
    return address


def site_url() -> str:
    value = url("BGSITE_URL", "https", "http").rstrip("/")
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        raise ImproperlyConfigured(
            "BGSITE_URL must be a host with no path, like https://bg.example."
        )
    return value


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgresql", "postgres", "sqlite")
    given: dict[str, Any] = environ.Env.db_url_config(address) if address else {}
    if address.startswith("postgres"):
        _require_psycopg()
        given["CONN_HEALTH_CHECKS"] = True
        # Such a cursor outlives its transaction, and PgBouncer may change connections in between.
        given["DISABLE_SERVER_SIDE_CURSORS"] = True
        options = given.setdefault("OPTIONS", {})
        options.setdefault("connect_timeout", 5)
        options.setdefault("prepare_threshold", 0)
        options["application_name"] = f"bgsite {socket.gethostname()[:30]} {os.getpid()}"
        options["pool"] = {"min_size": 1, "max_size": 32, "timeout": 10, "num_workers": 1}
        # The pool doubles its wait after each failure, so it could stay down for minutes after the
        # database was back. Once it has given up, the next request tries at once.
        options["pool"]["reconnect_timeout"] = 2
        return given
    return {
        "ENGINE": "common.sqlite",
        "NAME": given.get("NAME") or folder / "bgsite.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once, rather than waits, when it turns into a write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Parsing a statement takes longer than running most. Python keeps 128 by default.
            "cached_statements": 500,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _require_psycopg() -> None:
    try:
        import psycopg_pool  # noqa: F401  (which imports psycopg, and that the client library)
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose driver is not installed. Install bgsite with its "
            "`postgresql` extra, as in: pip install '/path/to/bgsite[postgresql]'"
        ) from error


def email() -> dict[str, Any]:
    address = url("EMAIL_URL", *SMTP_SCHEMES, "consolemail", "filemail")
    settings: dict[str, Any] = environ.Env.email_url_config(address) if address else {}
    if (scheme := urlsplit(address).scheme) in SMTP_SCHEMES:
        # django-environ knows no ports, and takes smtps for STARTTLS.
        port, encryption = SMTP_SCHEMES[scheme]
        settings["EMAIL_PORT"] = settings["EMAIL_PORT"] or port
        if encryption:
            settings |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": False, encryption: True}
    return settings
