from typing import Any

from django.core.management import BaseCommand, CommandError

from common.database import bring_up_to_date
from common.errors import Refusal


class SiteCommand(BaseCommand):
    """A command that finds the database up to date, and shows a refusal as one line."""

    needs_database = True
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        if self.needs_database:
            bring_up_to_date()
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
