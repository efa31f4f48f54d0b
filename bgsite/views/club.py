"""A club's page and its roll of honour, which gather from several apps."""

from collections import Counter, defaultdict
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from accounts.services import player_of
from club_records import lists
from club_records.records import records_of
from club_records.results.reading import ClubResult, stored_results, waiting_reports
from clubs import services
from clubs.models import Club
from common.links import share_url
from common.paging import page_of
from games.queries import boards_among, club_matches_to_watch
from tournaments import queries


def club(request: HttpRequest, slug: str) -> HttpResponse:
    me, invitation = player_of(request), request.GET.get("invitation", "")
    club = services.find_joinable_club(slug, me, invitation)
    invited = services.is_invitation(club, invitation)
    membership = services.membership_of(club, me)
    context = {
        "club": club,
        "membership": membership,
        "application": club.applications.filter(player=me).first(),
        "way_in": None if membership else services.way_in(club, me, invitation),
        "invitation": invitation if invited else "",
        "old_link": invitation and not (invited or membership),
    }
    if club.private and not membership:
        return render(request, "clubs/private.html", context)
    calendar = reverse("tournaments:calendar", args=[slug])
    if me and club.private:
        calendar += "?" + urlencode({"key": services.feed_key(club, me)})
    results = stored_results(club, me).filter(void=False)[:8]
    coming = list(queries.coming(club.tournaments.all()))
    planned = (event for event in coming if event.is_open)
    ahead = next((e for e in planned if not e.starts_at or e.starts_at > timezone.now()), None)
    more = {
        "next_event": ahead,
        "coming": [event for event in coming if event != ahead],
        **boards_among(club_matches_to_watch(club, me, 12), me, 2)._asdict(),
        "page": page_of(queries.finished(club.tournaments.all()), request.GET.get("page"), 5),
        "results": [ClubResult.of_result(club, each) for each in results],
        "waiting": waiting_reports(club, me),
        "ratings": lists.leaders(club, 10),
        "news": club.news.all()[:3],
        "leagues": club.leagues.order_by("-id"),
        "races": club.races.order_by("-ends_on"),
        "claims": club.claims.select_related("guest", "player"),
        "requests": club.applications.filter(invited=False).count(),
        "size": club.memberships.count(),
        "calendar": calendar,
        "webcal": f"webcal://{share_url(request, calendar).partition('://')[2]}",
        "faces": club.memberships.select_related("player").order_by("-joined_at")[:8],
        "ownerless": membership and Club.objects.without_owner().filter(pk=club.pk).exists(),
    }
    return render(request, "clubs/club.html", context | more)


def honours(request: HttpRequest, slug: str) -> HttpResponse:
    me = player_of(request)
    club = services.require_club(slug, me)
    events: list[Any] = list(queries.finished(club.tournaments.all()))
    events = [event for event in events if event.champions]
    titles = Counter(entry.player.pk for event in events for entry in event.champions)
    years: dict[int, list[Any]] = defaultdict(list)
    for event in events:
        years[event.finished_on.year].append(event)
    context = {
        "club": club,
        "membership": services.membership_of(club, me),
        "years": list(years.items()),
        "records": records_of(club, titles),
    }
    return render(request, "clubs/honours.html", context)
