from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from bgsite.backups import require_site, write_backup, wrong_keys
from common.commands import SiteCommand


class Command(SiteCommand):
    help = "Write the whole site, keys included, to one file. People can play meanwhile."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not overwrite:
            raise CommandError(f"{file} exists. Choose another name, or add --overwrite.")
        require_site()
        if wrong := wrong_keys():
            raise CommandError(
                f"{wrong[0]} is not the key that this database was made with. Check "
                "BGSITE_DATA_DIR, or run `bgsite adopt_keys` if the key is lost."
            )
        try:
            rows = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(
            f"Wrote {rows:,} rows to {file}. It holds the site's keys: keep it private."
        )
