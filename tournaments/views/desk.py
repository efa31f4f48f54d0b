"""For the desk of an event or an open: money, score cards and table signs."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.services import signed_in_player
from clubs import services as clubs
from common.forms import refusals_on
from common.paging import page_of
from tournaments import services
from tournaments.models import Open, Tournament
from tournaments.open_forms import PurseForm
from tournaments.presenting import Draw
from tournaments.presenting.prizes import PrizeSheet
from tournaments.services import prizes as money

from .event import event_context, wall_code
from .opens import open_context

_ACCOUNTS_AT_ONCE = 128
_CARDS_A_SHEET = 4
_MOST_CARDS = 512
_GAMES_ON_A_CARD = 13


def _directed(request: HttpRequest, pk: str) -> Tournament:
    tournament = services.find_tournament(pk, director := signed_in_player(request))
    clubs.require_director(tournament.club, director)
    return tournament


@login_required
def prizes(request: HttpRequest, pk: str) -> HttpResponse:
    tournament = _directed(request, pk)
    form = PurseForm(request.POST or None, money.purse_of(tournament))
    if form.is_valid():
        with refusals_on(form):
            money.save_purse(signed_in_player(request), tournament, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    context = event_context(request, tournament)
    sheet = PrizeSheet(context["draw"])
    page = page_of(sheet.lines, request.GET.get("page"), _ACCOUNTS_AT_ONCE)
    context |= {"form": form, "sheet": sheet, "page": page}
    return render(request, "tournaments/prizes.html", context)


@login_required
def event_paper(request: HttpRequest, pk: str, name: str) -> HttpResponse:
    tournament = _directed(request, pk)
    return _paper(request, name, tournament, [Draw(tournament)], tournament.table_count)


@login_required
def open_paper(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    programme = open_context(request, pk, directed=True)["programme"]
    return _paper(request, name, programme.open, programme.draws, programme.open.tables)


def _paper(
    request: HttpRequest,
    name: str,
    owner: Open | Tournament,
    draws: Sequence[Draw],
    tables: int | None,
) -> HttpResponse:
    context: dict[str, Any] = {"owner": owner}
    if name == "signs":
        context |= wall_code(request, owner.get_absolute_url())
        context["tables"] = range(1, (tables or 0) + 1)
    else:
        wanted = [] if "blank" in request.GET else [d for d in draws if d.tournament.is_running]
        playable = (card for draw in wanted for card in draw.cards_for(draw.live[:_MOST_CARDS]))
        cards = [card for card in playable if card.is_over_the_board]
        cards.sort(key=lambda card: (card.table is None, card.table))
        blanks = -len(cards) % _CARDS_A_SHEET if cards else _CARDS_A_SHEET
        context |= {"cards": [*cards, *[None] * blanks], "games": range(1, _GAMES_ON_A_CARD + 1)}
    return render(request, f"opens/{name}.html", context)
