"""Matches as files to download."""

from dataclasses import replace

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games.formats import write_mat, write_sgf
from games.imports.queries import find_readable
from games.models import Match
from games.transcripts import record_of_match

WRITERS = {"mat": write_mat, "sgf": write_sgf}


def match_file(match: Match, suffix: str) -> tuple[str, str]:
    """A file's name and its text."""
    record = record_of_match(match)
    if "set_up" in match.rules:
        # Match files start every game from the opening position.
        record = replace(record, games=record.games[1:])
    players = slugify("-".join(record.players))[:80]
    name = "-".join(filter(None, (record.date, players, match.id)))
    return f"{name}.{suffix}", WRITERS[suffix](record)


def download(match_id: str, viewer: Player | None, suffix: str) -> HttpResponse:
    match = find_readable(match_id, viewer)
    # One that is played here can be downloaded before its first move.
    if not match.has_moves and match.source != Match.Source.ONLINE:
        raise NotFound(_("This match was played over the board, and the site has no moves."))
    name, text = match_file(match, suffix)
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
