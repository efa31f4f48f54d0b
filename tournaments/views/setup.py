"""The list of tournaments, and making and changing one."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.services import player_of, signed_in_player
from club_records.imports.pages import import_page
from clubs import services as clubs
from clubs.models import Club
from common.forms import refusals_on
from common.paging import page_of
from tournaments import queries, services
from tournaments.draws.formats.ladder import Ladder
from tournaments.forms import TournamentForm
from tournaments.models import Tournament
from tournaments.presets import PRESETS
from tournaments.services.entries import ManyEntries
from tournaments.services.setup import next_week
from tournaments.settings import settings_of, settings_version


def tournaments(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    visible = Tournament.objects.visible_to(me)
    context = {
        "coming": queries.coming(visible)[:60],
        "page": page_of(queries.finished(visible), request.GET.get("page"), 20),
        "my_clubs": clubs.directed_by(me),
    }
    return render(request, "tournaments/list.html", context)


@login_required
def new(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = clubs.require_directed(slug, director)
    here = {"time_zone": timezone.get_current_timezone_name(), "people_only": True}
    form = TournamentForm(request.POST or None, here | _starting_point(request, club))
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.create_tournament(director, club, **form.settings()))
    latest = (
        club.tournaments.filter(season=0).exclude(format=Ladder.key).order_by("-created_at").first()
    )
    context = {"club": club, "form": form, "presets": PRESETS, "latest": latest}
    return render(request, "tournaments/form.html", context)


def _starting_point(request: HttpRequest, club: Club) -> dict[str, Any]:
    if preset := PRESETS.get(request.GET.get("preset", "")):
        return {"name": preset.name, **preset.settings}
    wanted = request.GET.get("copy", "")
    earlier = club.tournaments.filter(pk=wanted).first() if wanted.isalnum() else None
    if earlier is None:
        return {}
    when = earlier.starts_at and next_week(earlier)["starts_at"]
    settings: dict[str, Any] = settings_of(earlier) | {"deadline": None, "round_dates": []}
    return settings | {"starts_at": when, "weekly": False}


@login_required
def edit(request: HttpRequest, pk: str) -> HttpResponse:
    director = signed_in_player(request)
    tournament = services.find_tournament(pk, director)
    clubs.require_director(tournament.club, director)
    form = TournamentForm(
        request.POST or None, settings_of(tournament), started=not tournament.is_open
    )
    version = request.POST.get("version", "")
    if told := form.is_valid():
        with refusals_on(form):
            services.edit_tournament(director, tournament, version=version, **form.settings())
            return redirect(tournament)
        tournament.refresh_from_db()
    context = {
        "club": tournament.club,
        "form": form,
        "tournament": tournament,
        # Only somebody who has been told of another's changes may go on to undo them.
        "version": settings_version(tournament) if told or not version else version,
    }
    return render(request, "tournaments/form.html", context)


@login_required
def import_entrants(request: HttpRequest, pk: str) -> HttpResponse:
    director = signed_in_player(request)
    tournament = services.find_tournament(pk, director)
    club = clubs.require_directed(tournament.club.slug, director)
    return import_page(request, "entrants", club, tournament, ManyEntries(tournament))
