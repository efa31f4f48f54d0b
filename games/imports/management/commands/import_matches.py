from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management import CommandError

from accounts.names import name_key
from accounts.services import require_player
from common.commands import SiteCommand
from games.formats import MatchFileError, read_match
from games.formats.apart import Reading
from games.imports import services
from games.imports.management.files import files_in
from games.imports.models import UploadedFile

Status = UploadedFile.Status


class Command(SiteCommand):
    help = "Store match files as one player's private, unrated imports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a match, a zip or a folder")
        parser.add_argument("--owner", required=True, metavar="NAME", help="whose matches they are")
        parser.add_argument(
            "--alias",
            action="append",
            default=[],
            metavar="NAME",
            help="a name that the owner has in the files; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        owner = require_player(options["owner"])
        counts: Counter[str] = Counter()
        for member in files_in(options["files"]):
            try:
                reading = member.error or Reading.of(read_match(member.data))
            except MatchFileError as error:
                reading = str(error)
            outcome = services.store(owner, reading)
            counts[outcome.status] += 1
            for remark in outcome.remarks:
                self.stdout.write(f"{member.name}: {remark}")
        for alias in options["alias"]:
            ids = list(owner.file_names.filter(key=name_key(alias)).values_list("pk", flat=True))
            services.claim_names(owner, ids, ids)
            if not ids:
                self.stdout.write(f"No file of {owner}'s has a player called {alias}.")
        self.stdout.write(
            f"{counts[Status.STORED]} stored, {counts[Status.DUPLICATE]} already there, "
            f"{counts[Status.FAILED]} failed."
        )
        if failed := counts[Status.FAILED]:
            raise CommandError(f"{failed} file{'s' * (failed > 1)} could not be imported.")
