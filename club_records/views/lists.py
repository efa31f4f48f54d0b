"""The rating list and the club's log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from accounts.services import player_of
from club_records import lists
from club_records.forms import ListForm
from club_records.log import log_of
from clubs import services as clubs
from clubs.models import Club
from clubs.sheets import write_csv
from common.errors import Invalid
from common.paging import page_of
from ratings.services import is_behind

# Enough for nearly any club's list to print from one page.
_ON_A_PAGE = 500


def _chosen(club: Club, form: ListForm) -> tuple[list[lists.Row], list[lists.Row]]:
    """Everybody, and those who are asked for."""
    form.is_valid()
    asked = form.cleaned_data
    rows = lists.rating_list(club, asked.get("on"))
    return rows, lists.ranked(rows, inactive=asked["inactive"], former=asked["former"])


def ratings(request: HttpRequest, slug: str) -> HttpResponse:
    me, form = player_of(request), ListForm(request.GET)
    club = clubs.require_club(slug, me)
    rows, shown = _chosen(club, form)
    context = {
        "club": club,
        "membership": clubs.membership_of(club, me),
        "form": form,
        "day": form.cleaned_data.get("on"),
        "today": timezone.localdate(),
        "page": page_of(shown, request.GET.get("page"), _ON_A_PAGE),
        "hidden": len(rows) - len(shown),
        "behind": is_behind(club),
    }
    return render(request, "club_records/ratings.html", context)


def ratings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    club, form = clubs.require_club(slug, player_of(request)), ListForm(request.GET)
    if not form.is_valid():
        raise Invalid(" ".join(map(str, form.errors["on"])))
    name = f"{club.slug}-ratings-{form.cleaned_data['on'] or timezone.localdate()}.csv"
    response = HttpResponse(
        write_csv(lists.as_table(_chosen(club, form)[1])), "text/csv; charset=utf-8"
    )
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def log(request: HttpRequest, slug: str) -> HttpResponse:
    me = player_of(request)
    club = clubs.require_club(slug, me)
    context = {
        "club": club,
        "membership": clubs.membership_of(club, me),
        "page": page_of(log_of(club, me), request.GET.get("page"), 50),
    }
    return render(request, "club_records/log.html", context)
