from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from bgsite.demo import building, removing
from common.commands import SiteCommand


class Command(SiteCommand):
    help = "Add a demo club, with a history of matches that bots play now; or remove it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="take the demo away again")
        parser.add_argument(
            "--friendlies", type=int, default=building.FRIENDLIES, help="matches outside its events"
        )
        parser.add_argument(
            "--length",
            type=int,
            default=building.LENGTH,
            choices=range(1, 26),
            metavar="1-25",
            help="of its friendlies, its cup final and its club night's matches",
        )

    def handle(
        self, *args: Any, remove: bool, friendlies: int, length: int, **options: Any
    ) -> None:
        if remove:
            self.stdout.write(str(removing.remove()))
            return
        if friendlies < 0:
            raise CommandError("--friendlies cannot be below zero.")
        demo, ours = building.begin()
        if ours:
            building.build(demo, friendlies, length, self.stdout.write)
            self.stdout.write(
                f"Added {demo.club}. Open the site, and look under Clubs. An administrator finds "
                "a tour under Manage the site, Demo. `bgsite demo --remove` takes it away."
            )
        elif demo.is_ready and demo.club:
            self.stdout.write(f"The demo club is already at {demo.club.get_absolute_url()}.")
        else:
            raise CommandError(
                "The demo is being made by another process. If that was killed, try in a minute."
            )
