import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from common.commands import SiteCommand
from common.translating import translated
from games.formats import MatchFileError, read_match
from games.formats.archives import Member
from games.imports.management.files import files_in
from games.terms import describe_variant


class Command(SiteCommand):
    help = "Read match files and say what is in them, without storing anything."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a match, a zip or a folder")
        parser.add_argument("--json", action="store_true", help="print a line of JSON a file")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = 0
        for member in files_in(options["files"]):
            found = _check(member)
            failed += "error" in found
            self.stdout.write(json.dumps(found) if options["json"] else _describe(found))
        if failed:
            raise CommandError(f"{failed} file{'s' * (failed > 1)} could not be read.")


def _check(member: Member) -> dict[str, Any]:
    if member.error:
        return {"file": member.name, "error": translated(member.error)}
    try:
        record = read_match(member.data)
    except MatchFileError as error:
        return {"file": member.name, "error": translated(error)}
    return {
        "file": member.name,
        "players": record.players,
        "length": record.length,
        "variant": record.variant,
        "games": len(record.games),
        "score": record.score,
        "date": record.date or None,
        "warnings": list(map(translated, record.warnings)),
        **(
            {} if record.date or not record.written_date else {"doubtful_date": record.written_date}
        ),
    }


def _describe(found: dict[str, Any]) -> str:
    if "error" in found:
        return f"{found['file']}: {found['error']}"
    terms = f"to {found['length']}" if found["length"] else "unlimited"
    terms = ", ".join(filter(None, (describe_variant(found["variant"]), terms)))
    line = "{file}: {players[0]} {score[0]}, {players[1]} {score[1]}".format(**found)
    games = f"{found['games']} game{'s' * (found['games'] != 1)}"
    date = found["date"] or "date unknown"
    if "doubtful_date" in found:
        date = f"the date {found['doubtful_date']} could be read two ways"
    return "\n  ".join([f"{line} ({terms}, {games}, {date})", *found["warnings"]])
