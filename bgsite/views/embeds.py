"""Brackets, tables and rating lists for a frame in a club's own website.

Each is rendered without the request, as a visitor sees it. So it shows nothing private to anybody,
and has no button that the page around it could trick a reader into pressing.
"""

from collections.abc import Callable
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from accounts.services import player_of
from club_records import lists
from clubs import services as clubs
from common.errors import Forbidden
from common.links import share_url
from common.paging import page_of
from tournaments.services import find_tournament, leagues
from tournaments.views.parts import EventParts, LeagueParts

_MOST_RATINGS = 500
_FRAME = '<iframe src="{}" title="{}" width="100%" height="600" style="border: 0"></iframe>'

framed_anywhere: Callable[[Any], Any] = csp_replace({"frame-ancestors": ["*"]})


def _embed(name: str, title: object, link: str, **context: Any) -> HttpResponse:
    context |= {"title": title, "link": link}
    return HttpResponse(render_to_string(f"embeds/{name}.html", context))


@xframe_options_exempt
@framed_anywhere
def tournament(request: HttpRequest, pk: str) -> HttpResponse:
    event = find_tournament(pk, None)
    return _embed("tournament", event, event.get_absolute_url(), parts=EventParts(event))


@xframe_options_exempt
@framed_anywhere
def league(request: HttpRequest, pk: int) -> HttpResponse:
    found = leagues.find_league(pk, None)
    return _embed("league", found, found.get_absolute_url(), parts=LeagueParts(found))


@xframe_options_exempt
@framed_anywhere
def ratings(request: HttpRequest, slug: str) -> HttpResponse:
    club = clubs.require_club(slug, None)
    link, leaders = reverse("club_ratings", args=[slug]), lists.leaders(club, _MOST_RATINGS)
    return _embed("ratings", club, link, club=club, ratings=leaders)


def codes(request: HttpRequest, slug: str) -> HttpResponse:
    """The HTML to paste, for each thing of a club's that can be embedded."""
    me = player_of(request)
    club = clubs.require_club(slug, me)
    if club.private:
        raise Forbidden(_("Nothing of a private club can be embedded."))

    def frame(title: object, name: str, key: object) -> tuple[object, str, str]:
        path = reverse(name, args=[key])
        return title, path, _FRAME.format(escape(share_url(request, path)), escape(title))

    events = club.tournaments.order_by("-created_at")
    if (chosen := request.GET.get("event", "")).isalnum():
        events = events.filter(pk=chosen)
    page = page_of(events, request.GET.get("page"), 10)
    frames = [frame(event, "embed_tournament", event.pk) for event in page.items]
    lasting = [frame(_("Club ratings"), "embed_ratings", slug)]
    lasting += [frame(each, "embed_league", each.pk) for each in club.leagues.order_by("-id")[:10]]
    context = {
        "club": club,
        "membership": clubs.membership_of(club, me),
        "frames": frames + lasting if chosen else lasting + frames,
        "page": page,
    }
    return render(request, "embeds/codes.html", context)
