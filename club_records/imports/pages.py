"""The page of an import."""

from base64 import b64encode
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from accounts.services import signed_in_player
from clubs import services as clubs
from clubs.models import Club
from common.errors import Conflict, Invalid

from . import running
from .plans import Order
from .rosters import EntryList


@login_required
def import_sheet(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    club = clubs.require_directed(slug, signed_in_player(request))
    return import_page(request, kind, club, club)


def import_page(
    request: HttpRequest, kind: str, club: Club, back: Any, event: EntryList | None = None
) -> HttpResponse:
    """Choose a file, see what it would do, answer any questions, and only then store it."""
    director = signed_in_player(request)
    context = {
        "club": club,
        "kind": kind,
        "back": back,
        "text": request.POST.get("text", ""),
    }
    if request.method == "POST":
        answers = {
            k.removeprefix("answer:"): request.POST.get(k, "")
            for k in request.POST
            if k.startswith("answer:")
        }
        try:
            source = _source(request)
            order = Order(source, answers, "store" in request.POST, skip_bad_rows=True)
            plan = running.run(kind, director, club, order, event)
        except (Invalid, Conflict) as refusal:
            return render(request, "club_records/import.html", context | {"error": refusal.detail})
        if plan.stored:
            if plan.added or not plan.changed:
                messages.success(request, _added(kind, plan.added))
            if plan.changed:
                text = ngettext(
                    "%(count)s member was changed.", "%(count)s members were changed.", plan.changed
                )
                messages.success(request, text % {"count": plan.changed})
            return redirect(back)
        file = b64encode(source).decode() if isinstance(source, bytes) else ""
        context |= {"plan": plan, "file": file, "answers": answers}
    return render(request, "club_records/import.html", context)


def _added(kind: str, count: int) -> str:
    if kind == "results":
        text = ngettext("%(count)s result was added.", "%(count)s results were added.", count)
    else:
        text = ngettext("%(count)s player was added.", "%(count)s players were added.", count)
    return text % {"count": count}


def _source(request: HttpRequest) -> bytes | str:
    if upload := request.FILES.get("upload"):
        return bytes(upload.read(running.LARGEST_FILE + 1))
    return running.decoded(request.POST.get("file", "")) or request.POST.get("text", "")
