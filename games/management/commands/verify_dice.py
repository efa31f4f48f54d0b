import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from common.commands import SiteCommand
from games.engine.dice_check import BadDice, check_record


class Command(SiteCommand):
    help = "Check every roll in a saved dice record against its commitment and seeds."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--commitment", help="the commitment that you saw before the match")

    def handle(self, *args: Any, file: Path, commitment: str | None, **options: Any) -> None:
        try:
            count = check_record(json.loads(file.read_bytes()), commitment)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BadDice as error:
            raise CommandError(f"{file}: {error}") from error
        except (ValueError, RecursionError) as error:
            raise CommandError(f"{file} is not a dice record: it is not JSON.") from error
        self.stdout.write(
            f"All {count} rolls follow from the committed seed and the players' seeds."
        )
