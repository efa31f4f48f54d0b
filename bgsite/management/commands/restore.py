import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from bgsite import backups
from bgsite.runtime.command import sole_use_of_the_data_folder
from common.commands import SiteCommand


class Command(SiteCommand):
    help = "Restore a backup into an empty SQLite or PostgreSQL database."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace a site that has data, after saving it"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with backups.opened(file) as backup, sole_use_of_the_data_folder():
            if backups.database_is_in_use():
                raise CommandError("Other processes are using the database. Stop them first.")
            if backups.site_has_data():
                if not overwrite:
                    raise CommandError(
                        "This site has data of its own. To replace it, add --overwrite."
                    )
                kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.zip"
                backups.write_backup(kept)
                self.stdout.write(f"Saved the present site as {kept}.")
            backups.restore(backup)
        self.stdout.write(f"Restored the site as it was at {backup.made_at}.")
        for name, key in backup.keys.items():
            if os.environ.get(name, key) != key:
                self.stdout.write(
                    f"{name} differs from the restored key in {settings.DATA_DIR}: change it."
                )
