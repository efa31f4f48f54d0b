"""What the long-running commands share: checks before the start, and a prompt, clean stop."""

import signal
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from socket import socket
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from filelock import FileLock, Timeout

from accounts import services as accounts
from accounts.sockets import open_sockets
from bgsite.runtime import garbage, open_files, vital, web
from common import files, keys
from common.commands import SiteCommand
from common.database import bring_up_to_date
from common.live import hub
from tournaments.presenting.fixtures import fixtures_kept


@contextmanager
def sole_use_of_the_data_folder() -> Iterator[None]:
    try:
        held = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout as error:
        raise CommandError(f"Another bgsite is already serving {settings.DATA_DIR}.") from error
    with held:
        yield


def _blocks_in_use() -> int:
    """The factors are about what each takes on CPython 3.11."""
    return 200 * open_sockets() + 10 * fixtures_kept()


class RoleCommand(SiteCommand, ABC):
    """A command that runs until it is interrupted or terminated."""

    needs_database = False
    needs_redis = True

    @abstractmethod
    def run(self, **options: Any) -> None: ...

    def prepare(self) -> None:
        if self.needs_redis and not settings.REDIS_URL:
            raise CommandError("Separate processes need REDIS_URL. Without it, use `bgsite serve`.")
        hub().check()
        files.remove_abandoned(settings.DATA_DIR)
        bring_up_to_date(always=True)
        keys.check()
        connections.close_all()

    def handle(self, *args: Any, **options: Any) -> NoReturn:
        # Uvicorn raises the signal again when it has stopped; both then unwind as Ctrl-C does.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        vital.exit_when_a_thread_fails()
        garbage.collect_when_memory_stays_taken(_blocks_in_use)
        settings.MOST_SOCKETS = open_files.make_room_for_sockets()
        try:
            self.run(**options)
        except KeyboardInterrupt:
            self.say("Stopped.")
        vital.exit_now(0)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


class WebCommand(RoleCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def serve(self, listeners: list[socket]) -> None:
        settings.SITE_URL = settings.SITE_URL or web.address_of(listeners[0])
        lines = [f"bgsite is running at {settings.SITE_URL}/"]
        if setup := accounts.first_administrator_path():
            lines.append(f"To become its administrator, open {settings.SITE_URL}{setup}")
        lines.append(f"Its data folder is {settings.DATA_DIR}. Press Ctrl-C to stop.")
        connections.close_all()
        web.Server(on_ready=lambda: self.say("\n".join(lines))).run(listeners)
