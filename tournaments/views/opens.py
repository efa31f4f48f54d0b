"""The pages of an open."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.services import player_of, signed_in_player
from clubs import services as clubs
from clubs.actions.pages import refused_form
from common.forms import refusals_on
from common.paging import page_of
from tournaments.models import Open, Tournament
from tournaments.open_forms import OpenForm
from tournaments.presenting.arranging import arrangements
from tournaments.presenting.opens import Programme, Registrant
from tournaments.presenting.prizes import PrizeSheet, winnings
from tournaments.services import opens

from .event import MEMBERS_OFFERED, is_urgent, wall_code
from .open_parts import OpenParts

_REGISTRANTS_AT_ONCE = 128


def open_context(request: HttpRequest, pk: int, *, directed: bool = False) -> dict[str, Any]:
    """What each of an open's pages needs."""
    open_ = opens.find_open(pk, me := player_of(request))
    if directed:
        clubs.require_director(open_.club, signed_in_player(request))
    parts, directs = OpenParts(open_), directed or clubs.directs(open_.club, me)
    return {"open": open_, "parts": parts, "programme": parts.programme, "directs": directs}


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    context, me = open_context(request, pk), player_of(request)
    programme: Programme = context["programme"]
    mine = programme.registrant(me.pk) if me else None
    context |= _choices(request, programme, mine)
    if me:
        context |= {
            "mine": mine,
            "matches": programme.matches_of(me.pk),
            "re_entries": programme.re_entries_of(me.pk),
            "may_check_in": programme.may_check_in(mine),
        }
    return render(request, "opens/detail.html", context)


def _choices(request: HttpRequest, programme: Programme, own: Registrant | None) -> dict[str, Any]:
    """For the form that registers somebody. One that was refused keeps what was chosen."""
    events, entries = [draw.tournament for draw in programme.enterable], own.entries if own else []
    is_drawn = any(e.tournament.is_division and e.is_in_the_draw for e in entries)
    typed = refused_form(request)
    return {
        "divisions": [] if is_drawn else [each for each in events if each.is_division],
        "side_events": [each for each in events if not each.is_division],
        "chosen": set(typed.values()) or {entry.tournament_id for entry in entries},
        "typed": typed,
    }


@login_required
def console(request: HttpRequest, pk: int) -> HttpResponse:
    context = open_context(request, pk, directed=True)
    programme: Programme = context["programme"]
    in_play = programme.in_play
    context |= {
        "urgent": arrangements(filter(is_urgent, in_play), None),
        "playing": arrangements((card for card in in_play if not is_urgent(card)), None),
        "waiting": arrangements(programme.waiting, None),
        "latest": programme.latest,
    }
    return render(request, "opens/console.html", context)


@login_required
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    context = open_context(request, pk, directed=True)
    programme: Programme = context["programme"]
    sheets = {draw.tournament.pk: PrizeSheet(draw) for draw in programme.draws}
    page = page_of(programme.registrants, request.GET.get("page"), _REGISTRANTS_AT_ONCE)
    members = Player.objects.filter(memberships__club=programme.open.club).order_by("search_key")
    context |= _choices(request, programme, None) | {
        "page": page,
        "rows": [
            (each, [(s := sheets[e.tournament_id], s.accounts[e.pk]) for e in each.entries])
            for each in page.items
        ],
        "missing": sum(not each.is_here for each in programme.registrants),
        "unpaid": sum(sheet.unpaid for sheet in sheets.values()),
        "members": members.values_list("name", flat=True)[:MEMBERS_OFFERED],
    }
    return render(request, "opens/desk.html", context)


@login_required
def prizes(request: HttpRequest, pk: int) -> HttpResponse:
    context = open_context(request, pk, directed=True)
    sheets = [PrizeSheet(draw) for draw in context["programme"].draws]
    totals = winnings(sheets)
    context |= {"sheets": sheets, "winnings": totals, "total": sum(won for __, won in totals)}
    return render(request, "opens/prizes.html", context)


def wall(request: HttpRequest, pk: int) -> HttpResponse:
    context = open_context(request, pk)
    code = wall_code(request, context["open"].get_absolute_url())
    return render(request, "opens/wall.html", context | code)


@login_required
def new(request: HttpRequest, slug: str) -> HttpResponse:
    return _form(request, Open(club=clubs.require_directed(slug, signed_in_player(request))))


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return _form(request, open_context(request, pk, directed=True)["open"])


def _form(request: HttpRequest, open_: Open) -> HttpResponse:
    form = OpenForm(request.POST or None, open_)
    if form.is_valid():
        with refusals_on(form):
            return redirect(opens.save_open(signed_in_player(request), open_, **form.settings()))
    unstarted = open_.club.tournaments.filter(status=Tournament.Status.OPEN, league=None)
    context = {"open": open_, "form": form, "unstarted": unstarted.order_by("created_at")}
    return render(request, "opens/form.html", context)
