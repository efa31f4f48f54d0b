"""What is a club's rather than one event's: its calendar, and deleting it."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import branding, player_of, signed_in_player
from clubs import services as clubs
from common.errors import Conflict
from common.links import share_url
from tournaments.presenting.calendar import club_items, feed
from tournaments.services import disbanding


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
    name = f"{club} · {branding().name}"
    text = feed(name, club_items(events), lambda path: share_url(request, path))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
