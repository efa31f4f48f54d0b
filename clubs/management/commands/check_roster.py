import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from clubs.sheets import SheetError, read_roster
from common.commands import SiteCommand
from common.translating import translated


class Command(SiteCommand):
    help = "Show how a list of members (text or a workbook) would be read. Stores nothing."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--json", action="store_true", help="print a list of name, email, rating"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            sheet = read_roster(file.read_bytes())
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from error
        except SheetError as error:
            raise CommandError(f"{file}: {translated(error)}") from error
        if sheet.problems:
            raise CommandError(f"{file}: {' '.join(map(translated, sheet.problems))}")
        for note in sheet.notes:
            self.stderr.write(note)
        people = [{"name": p.name, "email": p.email, "rating": p.rating} for p in sheet.rows]
        if options["json"]:
            self.stdout.write(json.dumps(people))
            return
        for person in people:
            self.stdout.write("\t".join(str(value or "-") for value in person.values()))
