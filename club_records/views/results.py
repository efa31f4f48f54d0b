"""A club's results, one of them, and the form for a friendly."""

from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.services import player_of, signed_in_player
from club_records.forms import FriendlyForm
from club_records.models import ImportedResult
from club_records.results import friendlies
from club_records.results.reading import ClubResult, find_result, stored_results, waiting_reports
from clubs import services as clubs
from clubs.actions.pages import refused_form
from common.forms import refusals_on
from common.links import share_url
from common.paging import page_of
from ratings.services import is_behind


def results(request: HttpRequest, slug: str) -> HttpResponse:
    me = player_of(request)
    club = clubs.require_club(slug, me)
    page = page_of(stored_results(club, me), request.GET.get("page"), 50)
    context = {
        "club": club,
        "membership": clubs.membership_of(club, me),
        "waiting": waiting_reports(club, me),
        "page": page,
        "results": [ClubResult.of_result(club, each) for each in page.items],
    }
    return render(request, "club_records/results.html", context)


def result(request: HttpRequest, pk: str) -> HttpResponse:
    me = player_of(request)
    found = find_result(pk, me)
    membership = clubs.membership_of(found.club, me)
    context: dict[str, Any] = {"club": found.club, "membership": membership, "result": found}
    if match := found.match:
        changes = {each.player_id: each for each in match.rating_changes.filter(club=found.club)}
        players = [found.winner, found.loser] if found.winner and found.loser else match.players
        revisions = match.results.select_related("winner", "author").order_by("-revision")
        context |= {
            "sides": [
                (player, points, changes.get(player.pk))
                for player, points in zip(players, found.score or (None, None), strict=True)
            ],
            "revisions": revisions if membership else (),
            "imported": ImportedResult.objects.filter(match=match).first(),
            "behind": is_behind(found.club),
            "typed": refused_form(request),
        }
    return render(request, "club_records/result.html", context)


@login_required
def new_result(request: HttpRequest, slug: str) -> HttpResponse:
    me = signed_in_player(request)
    club = clubs.find_joinable_club(slug, me)
    if request.method != "POST" and clubs.membership_of(club, me) is None:
        messages.info(request, _("Join the club first, and then you can record your matches."))
        return redirect(club)
    directs = clubs.require_membership(club, me).directs
    form = FriendlyForm(request.POST or None, club, me, directs=directs)
    if form.is_valid():
        with refusals_on(form):
            made = friendlies.record(me, club, **form.result)
            if made.confirmed:
                messages.success(request, _("The result is on the club’s list."))
            return redirect(made)
    context = {"club": club, "form": form, "directs": directs}
    return render(request, "club_records/new_result.html", context)


def poster(request: HttpRequest, slug: str) -> HttpResponse:
    club = clubs.require_club(slug, player_of(request))
    url = share_url(request, reverse("club_records:new_result", args=[slug]))
    code = segno.make(url, micro=False).svg_data_uri(border=2, light="#fff")
    return render(request, "club_records/poster.html", {"club": club, "url": url, "code": code})
