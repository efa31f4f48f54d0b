from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management import CommandError
from django.db.models import QuerySet

from accounts.models import Player
from accounts.names import name_key
from accounts.services import require_player
from common.commands import SiteCommand
from common.messages import message_of
from common.translating import translated
from games.formats import MatchFileError, read_match
from games.formats.dates import Order
from games.formats.reader_process import ParsedMatch
from games.imports import services
from games.imports.management.files import files_in
from games.imports.models import ImportedMatch, UploadedFile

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
        parser.add_argument(
            "--dates",
            choices=[order.value for order in Order],
            help="how to read a date like 03/04/2021, where no other file shows that",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        owner = require_player(options["owner"])
        counts: Counter[str] = Counter()
        kept: set[str] = set()
        for member in files_in(options["files"]):
            try:
                parsed = member.error or ParsedMatch.of(read_match(member.data))
            except MatchFileError as error:
                parsed = message_of(error)
            outcome = services.store(owner, parsed)
            counts[outcome.status] += 1
            if outcome.match:
                kept.add(outcome.match.pk)
            if outcome.status == Status.REPLACED:
                self.stdout.write(f"{member.name}: It takes the place of a shorter copy.")
            for remark in map(translated, outcome.remarks):
                self.stdout.write(f"{member.name}: {remark}")
        self._date(owner, owner.imports.filter(pk__in=kept), options["dates"])
        for alias in options["alias"]:
            ids = list(owner.file_names.filter(key=name_key(alias)).values_list("pk", flat=True))
            services.claim_names(owner, ids, ids)
            if not ids:
                self.stdout.write(f"No file of {owner}'s has a player called {alias}.")
        stored = counts[Status.STORED] + counts[Status.REPLACED]
        self.stdout.write(
            f"{stored} stored, {counts[Status.DUPLICATE]} already there, "
            f"{counts[Status.FAILED]} failed."
        )
        if failed := counts[Status.FAILED]:
            raise CommandError(f"{failed} file{'s' * (failed > 1)} could not be imported.")

    def _date(self, owner: Player, imports: QuerySet[ImportedMatch], order: str | None) -> None:
        services.settle_dates(owner, imports)
        if order:
            services.answer_dates(imports, order)
        for question in services.date_questions(imports):
            self.stdout.write(
                f"“{question.example}” could be read two ways, so {question.count} "
                f"match{'es' * (question.count > 1)} will show no date. "
                "Run this again with --dates day-first or --dates month-first."
            )
