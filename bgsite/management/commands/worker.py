from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from bgsite.runtime import background
from bgsite.runtime.command import RoleCommand
from common.tasks import QUEUES


class Command(RoleCommand):
    help = "Run Celery workers of a scaled site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        everything = ",".join(QUEUES)
        parser.add_argument("--queues", default=everything, help=f"some of {everything}")

    def run(self, **options: Any) -> None:
        queues = options["queues"].split(",")
        if unknown := set(queues) - set(QUEUES):
            raise CommandError(
                f"There is no queue {min(unknown)!r}. Choose from {', '.join(QUEUES)}."
            )
        self.prepare()
        with background.workers(queues):
            self.say(f"Working on: {', '.join(queues)}.")
            background.wait()
