"""A player's page in a club, whether they have an account or are a guest."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from accounts.services import player_of
from club_records import guests, histories, lists
from club_records.results.reading import ClubResult, stored_results
from clubs import services as clubs
from clubs.actions.pages import refused_form
from clubs.models import Club
from common.paging import page_of
from common.sorting import in_order
from ratings.chart import line_chart
from ratings.standings import starts_of


def guest(request: HttpRequest, pk: int) -> HttpResponse:
    member = guests.find_guest(pk, player_of(request))
    return _page(request, member.club, member.player)


def member(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = clubs.require_club(slug, player_of(request))
    return _page(request, club, histories.find_club_player(club, pk))


def _page(request: HttpRequest, club: Club, player: Player) -> HttpResponse:
    me = player_of(request)
    everybody = lists.rating_list(club)
    lists.ranked(everybody)
    results = stored_results(club, me)
    rivals = histories.rivalries(results, player)
    against = next((r for r in rivals if str(r.opponent.pk) == request.GET.get("against")), None)
    own = histories.involving(results, player)
    own = histories.involving(own, against.opponent) if against else own
    page = page_of(own, request.GET.get("page"), 25)
    moved = player.rating_changes.filter(club=club, history=False, result__in=page.items)
    changes = dict(moved.values_list("result", "change"))
    context = {
        "club": club,
        "player": player,
        "row": next((row for row in everybody if row.player == player), None),
        "start": starts_of(club, [player.pk]).get(player.pk),
        "chart": line_chart(histories.rating_line(club, player)),
        "rivals": rivals,
        "against": against,
        "page": page,
        "results": [
            (ClubResult.of_result(club, each), changes.get(each.pk)) for each in page.items
        ],
        "membership": clubs.membership_of(club, me),
    }
    more = _about_a_guest(request, club, player, everybody) if player.is_guest else {}
    return render(request, "club_records/member.html", context | more)


def _about_a_guest(
    request: HttpRequest, club: Club, guest: Player, everybody: list[lists.Row]
) -> dict[str, Any]:
    claims = club.claims.filter(guest=guest).select_related("player")
    others = (row.player for row in everybody if row.is_member and row.player != guest)
    return {
        "claims": claims,
        "claimed": any(claim.player == player_of(request) for claim in claims),
        "others": in_order(others),
        "typed": refused_form(request),
    }
