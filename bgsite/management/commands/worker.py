from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from bgsite.runtime import background
from bgsite.runtime.command import RoleCommand
from common.tasks import COMPANION_QUEUES, QUEUES


class Command(RoleCommand):
    help = "Run Celery workers of a scaled site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        everything = ",".join(QUEUES)
        companions = "; ".join(
            f"{one} brings {' and '.join(others)}" for one, others in COMPANION_QUEUES.items()
        )
        parser.add_argument(
            "--queues", default=everything, help=f"some of {everything} ({companions})"
        )

    def run(self, **options: Any) -> None:
        wanted = set(options["queues"].split(","))
        if unknown := wanted - set(QUEUES):
            raise CommandError(
                f"There is no queue {min(unknown)!r}. Choose from {', '.join(QUEUES)}."
            )
        wanted |= {other for queue in wanted for other in COMPANION_QUEUES.get(queue, ())}
        queues = [queue for queue in QUEUES if queue in wanted]
        self.prepare()
        with background.workers(queues):
            self.say(f"Working on: {', '.join(queues)}.")
            background.wait()
