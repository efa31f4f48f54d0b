"""Making a ladder, and what its page shows."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.services import signed_in_player
from clubs import services as clubs
from common.forms import refusals_on
from common.paging import page_of
from tournaments.presenting import Draw
from tournaments.presenting.ladder import rungs
from tournaments.season_forms import LadderForm
from tournaments.services import entries, ladders
from tournaments.services.seeding import by_rating


@login_required
def new_ladder(request: HttpRequest, slug: str) -> HttpResponse:
    director = signed_in_player(request)
    club = clubs.require_directed(slug, director)
    form = LadderForm(request.POST or None, club)
    if form.is_valid():
        settings = form.cleaned_data
        players = by_rating(club, settings.pop("players"), online=settings["mode"] == "online")
        with refusals_on(form):
            return redirect(ladders.create_ladder(director, club, players=players, **settings))
    return render(request, "tournaments/ladder_form.html", {"club": club, "form": form})


def ladder_context(
    request: HttpRequest, draw: Draw, me: Player | None, directs: bool
) -> dict[str, Any]:
    """A director can look as any player, to challenge for them."""
    ladder, mine = draw.tournament, draw.entry_of(me)
    on_it = [entry for entry in draw.field if entry.is_in]
    chosen = next((e for e in on_it if directs and str(e.pk) == request.GET.get("for")), None)
    is_open = ladder.is_running and not ladder.is_closed
    may_join = is_open and (mine is None or mine.status == "withdrawn")
    page = page_of(draw.fixtures.decided, request.GET.get("page"), 12)
    return {
        "rungs": rungs(draw, chosen or mine),
        "challenger": chosen,
        "is_open": is_open,
        "chooses": directs and is_open and not chosen,
        "may_join": may_join,
        "obstacle": may_join and me and entries.obstacle_to_entering(ladder, me),
        "page": page,
        "latest": draw.cards_for(page.items),
    }
