from typing import Any

from django.core.management import CommandError

from bgsite.backups import require_site
from common.commands import SiteCommand
from games import audit as matches
from ratings import audit as ratings
from tournaments import audit as brackets


class Command(SiteCommand):
    help = "Replay logs, brackets and ratings, and report where the stored data disagrees."
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        require_site(up_to_date=True)
        found = 0
        for audit in (matches, brackets, ratings):
            for line in audit.disagreements():
                self.stdout.write(line)
                found += 1
        if found:
            raise CommandError(f"Disagreements found: {found}. Nothing was changed.")
        self.stdout.write("Logs, brackets and ratings all agree.")
