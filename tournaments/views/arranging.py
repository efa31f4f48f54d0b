"""The part of a pairing's page on which its players sort the match out."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.services import signed_in_player
from clubs.actions.pages import refused_form
from common.errors import Conflict, Forbidden, Invalid, NotFound, TooMany
from common.middleware import zone_in
from common.requests import is_seen
from games.formats import write_mat
from tournaments import services
from tournaments.models import Pairing
from tournaments.presenting import Card
from tournaments.presenting.arranging import Arrangement, arrangements
from tournaments.presenting.week import suggested_times, week_of
from tournaments.services.arranging import availability, files, thread

_BOXES = 3
_MESSAGES_SHOWN = 200
_DRAFT = "thread.draft"


def arranging_context(
    request: HttpRequest, me: Player, pairing: Pairing, card: Card
) -> dict[str, Any]:
    """For one of its players or a director."""
    [arrangement] = arrangements([card], me)
    is_visit = "X-Live-Update" not in request.headers
    if arrangement.mine and is_visit:
        availability.note_zone(me, zone_in(request.COOKIES))
    if is_seen(request):
        thread.note_read(me, pairing)
    lines = list(thread.messages_for(me, pairing).reverse()[:_MESSAGES_SHOWN])[::-1]
    both = [availability.availability_of(player) for player in pairing.players]
    takes_file = card.status == "ready" and pairing.tournament.play_elsewhere
    return {
        "arrangement": arrangement,
        "has_thread": card.by_agreement or bool(lines),
        "thread": lines,
        "draft": request.session.pop(_DRAFT, "") if is_visit and _DRAFT in request.session else "",
        "people": list(zip(arrangement.parties, both, strict=True)),
        "lacks_free_times": arrangement.own is not None and not both[arrangement.own].free_hours,
        "week": week_of(*both),
        "now": timezone.now(),
        "takes_file": takes_file and arrangement.mine and pairing.tournament.is_running,
        **_time_boxes(request, arrangement, both),
    }


def _time_boxes(request: HttpRequest, arrangement: Arrangement, both: list[Any]) -> dict[str, Any]:
    """What was just refused, or else times that suit both."""
    refused = request.session.get("actions.refused", {}).get("url", "").endswith("/propose/")
    typed = refused_form(request) if refused else {}
    times = suggested_times(both, arrangement.card.deadline, _BOXES)
    values = [f"{timezone.localtime(time):%Y-%m-%dT%H:%M}" for time in times] + [""] * _BOXES
    boxes = [typed.get(f"time_{n}", "") if typed else values[n] for n in range(_BOXES)]
    return {"time_boxes": boxes, "is_suggested": times and not typed, "was_refused": bool(typed)}


@require_POST
@login_required
def write(request: HttpRequest, pk: int) -> HttpResponse:
    me, text = signed_in_player(request), request.POST.get("text", "")
    pairing = services.find_pairing(pk, me)
    thread.require_party(pairing, me)
    try:
        thread.write(me, pairing, text=text)
    except (Invalid, Conflict, Forbidden, TooMany) as refusal:
        messages.error(request, refusal.detail)
        request.session[_DRAFT] = text[: 2 * thread.LONGEST_MESSAGE].replace("\0", "")
        return redirect(pairing)
    return redirect(f"{pairing.get_absolute_url()}#thread")


@login_required
def match_file(request: HttpRequest, pk: int) -> HttpResponse:
    """Hand one in, or download the one that waits to be confirmed."""
    me = signed_in_player(request)
    pairing = services.find_pairing(pk, me)
    thread.require_party(pairing, me)
    if request.method != "POST":
        if not (record := files.record_for(pairing)):
            raise NotFound(_("No file is waiting to be confirmed."))
        headers = {"Content-Disposition": f'attachment; filename="pairing-{pk}.mat"'}
        return HttpResponse(write_mat(record), "text/plain; charset=utf-8", headers=headers)
    upload = request.FILES.get("file")
    try:
        services.hand_in(me, pairing, upload.read() if upload else b"", request.POST.get("me", ""))
    except (Invalid, Conflict, TooMany) as refusal:
        messages.error(request, refusal.detail)
        return redirect(f"{pairing.get_absolute_url()}?file=1")
    return redirect(pairing)
