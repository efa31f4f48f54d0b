"""A whole club as a zip, for its owner. It is sent as it is made."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from zipstream import ZIP_DEFLATED, ZipStream

from accounts.models import Player
from accounts.services import signed_in_player
from club_records.exports import club_sheets
from club_records.log import log_of
from clubs import services as clubs
from clubs.models import Club
from clubs.sheets import write_csv
from common.database import snapshot
from common.limits import Limit
from games.exports import match_file
from games.models import Match
from tournaments.presenting.exports import event_sheets

COPIES = Limit("club_copies", 5, 3600)
_MATCHES_AT_ONCE = 100


@login_required
def download(request: HttpRequest, slug: str) -> StreamingHttpResponse:
    owner = signed_in_player(request)
    club = clubs.require_club(slug, owner)
    clubs.require_owner(club, owner)
    COPIES.count(owner.pk)
    zone = ZoneInfo(timezone.get_current_timezone_name())
    response = StreamingHttpResponse(_zipped(club, owner, zone), content_type="application/zip")
    name = f"{club.slug}-{timezone.localdate()}.zip"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _zipped(club: Club, owner: Player, zone: ZoneInfo) -> Iterator[bytes]:
    archive = ZipStream(compress_type=ZIP_DEFLATED)
    with timezone.override(zone):
        for name, content in _files(club, owner):
            archive.add(content, name)
            yield b"".join(archive.all_files())
    yield b"".join(archive.footer())


def _files(club: Club, owner: Player) -> Iterator[tuple[str, bytes | str]]:
    yield "README.txt", _readme(club)
    with snapshot():
        sheets = list(club_sheets(club))
    yield from sheets
    log = ([f.at.isoformat(), str(f.actor or ""), str(f), f.text] for f in log_of(club, owner))
    yield "log.csv", write_csv([["Time", "Who", "What", "Reason"], *log])
    news = ([p.created_at.isoformat(), p.title, p.text] for p in club.news.order_by("id"))
    yield "news.csv", write_csv([["Time", "Title", "Text"], *news])
    events: list[list[object]] = [["Name", "Format", "Status", "Finished", "Champion", "Folder"]]
    for event in list(club.tournaments.order_by("created_at")):
        folder = f"events/{slugify(event.name, allow_unicode=True)[:60]}-{event.pk}"
        winners = event.entries.filter(place=1, took_part=True).with_players()
        finished = event.finished_on if event.finished_at else ""
        champions = ", ".join(map(str, winners))
        events.append([event.name, event.format, event.status, finished, champions, folder])
        yield from ((f"{folder}/{name}", content) for name, content in event_sheets(event))
    yield "events.csv", write_csv(events)
    finished_matches = club.matches.with_moves().filter(status=Match.Status.FINISHED)
    ids = list(finished_matches.values_list("pk", flat=True))
    for first in range(0, len(ids), _MATCHES_AT_ONCE):
        for match in Match.objects.filter(
            pk__in=ids[first : first + _MATCHES_AT_ONCE]
        ).with_players():
            name, text = match_file(match, "mat")
            yield f"matches/{name}", text


def _readme(club: Club) -> str:
    if club.newcomer_boost:
        rules = _("Ratings start at %(start)s, and newcomers’ ratings move faster.")
    else:
        rules = _("Ratings start at %(start)s, and newcomers’ ratings move like everybody’s.")
    paragraphs = [
        f"{club}, {timezone.localdate()}",
        _(
            "To carry on in a new club, import members.csv as members and results.csv as past "
            "results. Everybody then has the rating that they have today, and the results are "
            "history only."
        ),
        _(
            "To have the ratings worked out again instead, with their graphs, give the new club "
            "the rules below, and import starting-ratings.csv in place of members.csv."
        ),
        rules % {"start": club.starting_rating},
        _(
            "events.csv lists the events, whose entrants, standings and results are under events/. "
            "matches/ has every finished match whose moves are known. log.csv is the club’s log, "
            "and news.csv its news."
        ),
    ]
    return "\n\n".join(paragraphs) + "\n"
