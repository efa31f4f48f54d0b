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
from tournaments.models import Open, Tournament
from tournaments.presets import IN_AN_OPEN, PRESETS
from tournaments.services import opens
from tournaments.services.entries import ManyEntries
from tournaments.services.setup import next_week
from tournaments.settings import settings_of, settings_version

from .parts import number_in


def tournaments(request: HttpRequest) -> HttpResponse:
    me = player_of(request)
    visible = Tournament.objects.visible_to(me)
    context = {
        "coming": queries.coming(visible)[:60],
        "page": page_of(queries.finished(visible), request.GET.get("page"), 20),
        "opens": queries.current_opens(Club.objects.visible_to(me))[:12],
        "my_clubs": clubs.directed_by(me),
    }
    return render(request, "tournaments/list.html", context)


@login_required
def new(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = clubs.require_directed(slug, director)
    here = {"time_zone": timezone.get_current_timezone_name(), "people_only": True}
    wanted = number_in(request.GET.get("open", ""))
    open_ = club.opens.filter(pk=wanted).first()
    form = TournamentForm(request.POST or None, here | _starting_point(request, club, open_))
    if form.is_valid():
        with refusals_on(form):
            return redirect(opens.create_event(director, club, open_, **form.settings()))
    latest = (
        club.tournaments.filter(season=0).exclude(format=Ladder.key).order_by("-created_at").first()
    )
    context: dict[str, Any] = {"club": club, "form": form, "latest": latest, "open": open_}
    context["presets"] = {} if open_ else PRESETS
    return render(request, "tournaments/form.html", context)


def _starting_point(request: HttpRequest, club: Club, open_: Open | None) -> dict[str, Any]:
    if open_:
        kind = IN_AN_OPEN.get(request.GET.get("preset", ""), IN_AN_OPEN["division"])
        first = open_.sessions.filter(is_break=False, starts_at__gt=timezone.now()).first()
        start = first.starts_at if first and not kind.settings.get("side_event") else None
        return {"name": kind.name, "starts_at": start, **kind.settings}
    if preset := PRESETS.get(request.GET.get("preset", "")):
        return {"name": preset.name, **preset.settings}
    wanted = request.GET.get("copy", "")
    earlier = club.tournaments.filter(pk=wanted).first() if wanted.isalnum() else None
    if earlier is None:
        return {}
    when = earlier.starts_at and next_week(earlier)["starts_at"]
    settings: dict[str, Any] = settings_of(earlier) | {"deadline": None, "round_dates": []}
    return settings | {"starts_at": when, "weekly": False, "calls_busy_players": False}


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
        "open": tournament.part_of,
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
