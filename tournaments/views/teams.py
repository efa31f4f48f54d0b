"""Entering a team, and what the pages of a team and of its matches add to the usual."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.services import signed_in_player
from clubs import services as clubs
from common.errors import Conflict, Invalid, NotFound, TooMany
from tournaments import services
from tournaments.fields import typed_team
from tournaments.models import Entry, Pairing
from tournaments.presenting import Card, Draw
from tournaments.presenting.teams import line_up_sheets, listed
from tournaments.services import captains, rosters

_DRAFT = "team.draft"
_MEMBERS_OFFERED = 1000


@require_POST
@login_required
def enter_team(request: HttpRequest, pk: str) -> HttpResponse:
    me = signed_in_player(request)
    tournament = services.find_tournament(pk, me)
    name, people = request.POST.get("team", ""), request.POST.get("people", "")
    try:
        with transaction.atomic():
            entry = rosters.enter_team(me, tournament, typed_team(me, tournament, name, people))
    except (Invalid, Conflict, NotFound, TooMany) as refusal:
        messages.error(request, refusal.detail)
        typed = {"team": name[:200], "people": people[:4000]}
        request.session[_DRAFT] = {key: text.replace("\0", "") for key, text in typed.items()}
        return redirect(tournament)
    return redirect(tournament if clubs.directs(tournament.club, me) else entry)


def refused_team(request: HttpRequest) -> dict[str, str]:
    is_kept = _DRAFT in request.session and "X-Live-Update" not in request.headers
    return request.session.pop(_DRAFT) if is_kept else {}


def team_context(draw: Draw, team: Entry, me: Player | None) -> dict[str, Any]:
    tournament = draw.tournament
    manages = not tournament.finished_at and captains.manages(me, team)
    club = team.club or tournament.club
    people = Player.objects.filter(memberships__club=club)
    people = people if clubs.directs(club, me) else people.exclude(user=None)
    free = people.exclude(pk__in=tournament.members.values("player")).order_by("search_key")
    return {
        "team": team,
        "listed": listed(draw, team),
        "own_place": next((each for each in draw.roster_of(team) if each.player == me), None),
        "manages": manages and team.status != Entry.Status.INVITED,
        "brings_guests": manages and clubs.directs(club, me),
        "candidates": free.values_list("name", flat=True)[:_MEMBERS_OFFERED] if manages else (),
        "sheets": line_up_sheets(draw, team, me),
    }


def match_context(draw: Draw, match: Pairing, card: Card, me: Player | None) -> dict[str, Any]:
    """Until its boards are set: each team, its list, and any sheet that the reader may fill in."""
    if card.boards or card.fixture.state.is_settled:
        return {}
    teams = [draw.entries[pk] for pk in card.fixture.players]
    sheets = [(team, line_up_sheets(draw, team, me)) for team in teams]
    return {
        "line_ups": [
            (team, listed(draw, team), [s for s in own if s.card and s.card.id == match.pk])
            for team, own in sheets
        ]
    }
