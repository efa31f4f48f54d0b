"""A player's own fixtures, free hours and calendar."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS, WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services import branding, signed_in_player
from common.links import share_url
from common.middleware import zone_in
from common.paging import page_of
from tournaments.forms import AvailabilityForm
from tournaments.presenting.arranging import arrangements, unplayed_cards
from tournaments.presenting.calendar import feed, own_items
from tournaments.services.arranging import availability

_TOPICS = 15


@login_required
def fixtures(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    availability.note_zone(me, zone_in(request.COOKIES))
    page = page_of(unplayed_cards(me), request.GET.get("page"), 50)
    context = {
        "page": page,
        "fixtures": arrangements(page.items, me),
        "topics": sorted({card.draw.tournament.topic for card in page.items})[:_TOPICS],
        "own": availability.availability_of(me),
        "calendar": availability.calendar_path(me),
    }
    return render(request, "tournaments/fixtures.html", context)


@login_required
def free_times(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    own = availability.availability_of(me)
    zone = own.time_zone if own.zone_chosen else timezone.get_current_timezone_name()
    form = AvailabilityForm(
        request.POST or None, initial={"time_zone": zone, "free_hours": own.free_hours}
    )
    if form.is_valid():
        availability.set_availability(me, **form.cleaned_data)
        messages.success(request, _("Saved."))
        pairing = request.GET.get("pairing", "")
        if pairing.isascii() and pairing.isdigit() and len(pairing) < 19:
            return redirect("tournaments:pairing", pairing)
        return redirect("tournaments:fixtures")
    ticked = set(map(str, form["free_hours"].value() or ()))
    rows = [
        (
            hour,
            [
                (name, n, str(n) in ticked)
                for day, name in WEEKDAYS.items()
                for n in [24 * day + hour]
            ],
        )
        for hour in (*range(6, 24), *range(6))
    ]
    context = {"form": form, "days": WEEKDAYS_ABBR.values(), "rows": rows}
    return render(request, "tournaments/free_times.html", context)


@require_POST
@login_required
def reset_calendar(request: HttpRequest) -> HttpResponse:
    availability.reset_calendar(signed_in_player(request))
    messages.success(request, _("Your calendar has a new address. The old one no longer works."))
    return redirect("tournaments:fixtures")


@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    """A calendar program cannot sign in, so the address is the secret."""
    owner = availability.calendar_owner(key)
    name = f"{owner} · {branding().name}"
    text = feed(name, own_items(owner), lambda path: share_url(request, path))
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
