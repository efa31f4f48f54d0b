"""What the operator configures, read and checked: the data folder, its keys and the URLs."""

import os
import secrets
import socket
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

KEY_FILES = {"BGSITE_SECRET_KEY": "secret.key", "BGSITE_DICE_KEY": "dice.key"}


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
        if not path.exists():
            write_key(path, secrets.token_urlsafe(48))
        stored = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {path} ({error.strerror}).") from error
    if not stored:
        raise ImproperlyConfigured(f"{path} is empty. Restore it from a backup, or set {variable}.")
    return stored


def write_key(path: Path, value: str) -> None:
    """Write a key that only its owner can read, unless another process has just done so."""
    try:
        handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    os.write(handle, f"{value}\n".encode())
    os.fsync(handle)
    os.close(handle)


def url(variable: str, *schemes: str) -> str:
    """A URL from the environment; empty if it is not set."""
    value = os.environ.get(variable, "").strip()
    try:
        parts = urlsplit(value)
        sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        sound = False
    if value and not sound:
        raise ImproperlyConfigured(f"{variable} must be a URL that starts with {schemes[0]}://.")
    return value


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
        given["CONN_HEALTH_CHECKS"] = True
        options = given.setdefault("OPTIONS", {})
        options.setdefault("connect_timeout", 5)
        options.setdefault("prepare_threshold", 0)
        options["application_name"] = f"bgsite {socket.gethostname()[:30]} {os.getpid()}"
        options["pool"] = {"min_size": 1, "max_size": 32, "timeout": 10, "num_workers": 1}
        return given
    return {
        "ENGINE": "common.sqlite",
        "NAME": given.get("NAME") or folder / "bgsite.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once, rather than waits, when it turns into a write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def email() -> dict[str, Any]:
    address = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "smtps", "consolemail", "filemail")
    settings: dict[str, Any] = environ.Env.email_url_config(address) if address else {}
    return settings
