from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.services import find_player
from analysis.services.fair_play import require_engine
from bgsite import demo
from common.commands import SiteCommand


class Command(SiteCommand):
    help = "Add a demo club, with a history of matches that bots play now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--friendlies", type=int, default=7, help="matches before its knockout")
        parser.add_argument("--length", type=int, default=3, choices=range(1, 26), metavar="1-25")

    def handle(self, *args: Any, friendlies: int, length: int, **options: Any) -> None:
        if club := demo.existing_club():
            self.stdout.write(f"The demo club is already at {club.get_absolute_url()}.")
            return
        if taken := next(filter(find_player, demo.MEMBERS), None):
            raise CommandError(f"The demo needs the name {taken}, which somebody has taken.")
        require_engine()
        for match in demo.build(friendlies, length):
            (left, right), score = match.players, match.state.score
            self.stdout.write(f"{left} {score[0]}-{score[1]} {right}  {match.event_name}".rstrip())
        self.stdout.write(f"Added {demo.CLUB}. Open the site, and look under Clubs.")
