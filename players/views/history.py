"""A player's finished matches: filtered, summed up and downloaded."""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import get_language

from accounts.models import Player
from accounts.services import player_of, require_player
from analysis.queries import awaiting_analysis
from common.api import sentence
from common.errors import Invalid
from common.limits import Limit
from common.paging import page_of
from games import queries
from games.models import Seat
from players import downloads, statistics
from players.filters import HistoryFilter
from players.rows import flat, history_rows

DOWNLOADS = Limit("downloads", 60, 3600)


def history(request: HttpRequest, name: str) -> HttpResponse:
    player, form = require_player(name), HistoryFilter(request.GET)
    me = player_of(request)
    seats = form.narrow(queries.history(player, me))
    page = page_of(flat(seats), request.GET.get("page"), 50)
    record, (own, theirs) = statistics.record(seats), statistics.both_sides(player, seats)
    context = {
        "player": player,
        "form": form,
        "filters": _filters(form) if request.GET.keys() & form.fields else _blank(get_language()),
        "page": page,
        "rows": history_rows(page.items),
        "record": record,
        "namesakes": statistics.rivals(player, seats, 20) if request.GET.get("opponent") else [],
        "awaited": player == me and awaiting_analysis(player),
        "own": own,
        "theirs": theirs,
        "zips": range(1, ceil(record["with_moves"] / downloads.ZIP_MATCHES) + 1),
    }
    return render(request, "players/history.html", context)


def _filters(form: HistoryFilter) -> str:
    return render_to_string("players/_filters.html", {"form": form})


@cache
def _blank(language: str) -> str:
    """Seven fields take as long to render as the rest of the page."""
    return _filters(HistoryFilter())


@login_required
def as_csv(request: HttpRequest, name: str) -> StreamingHttpResponse:
    player, seats = _chosen(request, name)
    return download(downloads.csv_bytes(seats), "text/csv; charset=utf-8", f"{player}.csv")


@login_required
def as_zip(request: HttpRequest, name: str) -> StreamingHttpResponse:
    player, seats = _chosen(request, name)
    ids = downloads.with_moves(seats).values_list("pk", flat=True)
    part = page_of(ids, request.GET.get("page"), downloads.ZIP_MATCHES)
    number = f"-{(part.previous or 0) + 1}" if part.previous or part.next else ""
    content = downloads.zip_bytes(seats.filter(pk__in=part.items))
    return download(content, "application/zip", f"{player}{number}.zip")


def _chosen(request: HttpRequest, name: str) -> tuple[Player, QuerySet[Seat]]:
    player, form = require_player(name), HistoryFilter(request.GET)
    if not form.is_valid():
        raise Invalid(sentence({field: list(errors) for field, errors in form.errors.items()}))
    DOWNLOADS.count(request.user.pk)
    return player, form.narrow(queries.history(player, player_of(request)))


def download(content: Iterator[Any], kind: str, name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(content, content_type=kind, headers=headers)
