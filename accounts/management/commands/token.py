from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts import services
from common.commands import SiteCommand


class Command(SiteCommand):
    help = "Print a new API token for a player."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create", action="store_true", help="make the player if need be")
        parser.add_argument("--bot", action="store_true", help="mark the account as a bot")
        parser.add_argument("--read-only", action="store_true", help="let it change nothing")

    def handle(self, *args: Any, name: str, create: bool, bot: bool, **options: Any) -> None:
        player = services.find_player(name)
        if player is None and not create:
            raise CommandError(f"There is no player called {name}. Add --create to make one.")
        player = player or services.sign_up(name)
        if bot:
            services.mark_as_bot(player)
        self.stdout.write(services.create_token(player, read_only=options["read_only"]))
