from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from accounts import services as accounts
from bgsite.runtime import background, web
from bgsite.runtime.command import RoleCommand
from common.tasks import QUEUES


class Command(RoleCommand):
    help = "Run the whole site: pages, live play, bots and clocks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, **options: Any) -> None:
        listener = web.listen(options["host"], options["port"])
        try:
            only_one = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
        except Timeout as error:
            raise CommandError(f"Another bgsite is already serving {settings.DATA_DIR}.") from error
        with only_one:
            self.prepare()
            settings.SITE_URL = settings.SITE_URL or web.address_of(listener)
            lines = self.greeting()
            with background.workers(QUEUES), background.beat():
                web.Server(on_ready=lambda: self.say("\n".join(lines))).run([listener])

    def greeting(self) -> list[str]:
        lines = [f"bgsite is running at {settings.SITE_URL}/"]
        if setup := accounts.first_administrator_path():
            lines.append(f"To become its administrator, open {settings.SITE_URL}{setup}")
        connection.close()
        return [*lines, f"Its data is in {settings.DATA_DIR}. Press Ctrl-C to stop."]
