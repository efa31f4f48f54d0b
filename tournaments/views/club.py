"""What is a club's rather than one event's: its guests, its calendar, and deleting it."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import branding, player_of, signed_in_player
from clubs import services as clubs
from common.errors import Conflict
from common.links import share_url
from games.models import Result
from ratings.queries import rating_of
from tournaments import queries
from tournaments.presenting.calendar import feed
from tournaments.services import disbanding, guests


def guest(request: HttpRequest, pk: int) -> HttpResponse:
    me = player_of(request)
    member = guests.find_guest(pk, me)
    results = Result.objects.filter(current_for__seats__player=pk).exclude(winner=None)
    claims = member.club.claims.filter(guest=pk).select_related("player")
    context = {
        "guest": member.player,
        "club": member.club,
        "rating": rating_of(member.player, member.club),
        "places": queries.places_of(member.player, me),
        "results": results.select_related("winner", "loser", "match").order_by("-played_at", "-id")[
            :100
        ],
        "directs": clubs.directs(member.club, me),
        "claims": claims,
        "claimed": any(claim.player == me for claim in claims),
    }
    return render(request, "tournaments/guest.html", context)


@require_POST
@login_required
def delete_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = clubs.require_directed(slug, signed_in_player(request))
    try:
        disbanding.delete_club(signed_in_player(request), club)
    except Conflict as refusal:
        messages.error(request, refusal.detail)
        return redirect("clubs:edit", slug)
    messages.success(request, _("%(name)s has been deleted.") % {"name": club})
    return redirect("clubs:list")


def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    """A calendar program cannot sign in, so a member's link to a private club's carries a key."""
    reader = clubs.feed_reader(slug, request.GET.get("key", "")) or player_of(request)
    club = clubs.require_club(slug, reader)
    events = club.tournaments.exclude(finished_at__lt=timezone.now() - timedelta(days=90))
    text = feed(f"{club} · {branding().name}", events, lambda path: share_url(request, path))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
