"""The page of an import."""

from base64 import b64encode
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from accounts.services import signed_in_player
from clubs import services as clubs
from clubs.models import Club
from common.errors import Conflict, Invalid
from common.tasks import enqueue

from . import jobs, running, tasks
from .plans import Order
from .rosters import EntryList

STORED_AT_ONCE = 20_000
"""A sheet of more bytes than this, which is some hundreds of rows, is left to a worker."""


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
            if order.store and event is None and len(source) > STORED_AT_ONCE:
                job = jobs.queue(kind, director, club, order)
                enqueue(tasks.run_imports)
                return redirect(job)
            plan = running.run(kind, director, club, order, event)
        except (Invalid, Conflict) as refusal:
            return render(request, "club_records/import.html", context | {"error": refusal.detail})
        if plan.stored:
            for sentence in _outcome(kind, plan.added, plan.changed):
                messages.success(request, sentence)
            return redirect(back)
        file = b64encode(source).decode() if isinstance(source, bytes) else ""
        context |= {"plan": plan, "file": file, "answers": answers}
    return render(request, "club_records/import.html", context)


@login_required
def import_job(request: HttpRequest, pk: int) -> HttpResponse:
    job = jobs.find_job(pk, signed_in_player(request))
    context = {"job": job, "outcome": _outcome(job.kind, job.added, job.changed)}
    return render(request, "club_records/import_job.html", context)


def _outcome(kind: str, added: int, changed: int) -> list[str]:
    if kind == "results":
        adding = ngettext("%(count)s result was added.", "%(count)s results were added.", added)
    else:
        adding = ngettext("%(count)s player was added.", "%(count)s players were added.", added)
    changing = ngettext("%(count)s member was changed.", "%(count)s members were changed.", changed)
    sentences = [adding % {"count": intcomma(added)}] if added or not changed else []
    return [*sentences, changing % {"count": intcomma(changed)}] if changed else sentences


def _source(request: HttpRequest) -> bytes | str:
    if upload := request.FILES.get("upload"):
        return bytes(upload.read(running.LARGEST_FILE + 1))
    return running.decoded(request.POST.get("file", "")) or request.POST.get("text", "")
