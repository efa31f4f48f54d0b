"""Matches as files to download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games import services
from games.formats import record_of, write_mat
from games.models import Match


def mat_download(match: Match) -> HttpResponse:
    told = services.transcript(match)
    date = f"{told.played_at:%Y-%m-%d}"
    record = record_of(
        told.rules, told.names, told.events, event=match.event_name, date=date, match_id=match.id
    )
    name = f"{date}-{slugify('-'.join(told.names))}-{match.id}.mat"
    response = HttpResponse(write_mat(record), content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
