"""The pages of an import: its preview, its progress, and the list of those that were stored."""

import json
from base64 import b64encode
from contextlib import suppress
from math import ceil
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.services import signed_in_player
from club_records.notices import import_outcome
from clubs import services as clubs
from clubs import sheets
from clubs.models import Club
from common.errors import Conflict, Invalid
from common.paging import page_of
from common.tasks import enqueue
from common.text import visible_text
from common.translating import translated
from games.engine.state import MAX_LENGTH

from . import jobs, running, tasks, undoing
from .figures import RATINGS_DATE, UNDATED
from .plans import Order, Plan
from .reading import IGNORE, UnclearColumns
from .results import LENGTH
from .rosters import EntryList

STORED_AT_ONCE = 20_000
"""A sheet of more bytes than this, which is some hundreds of rows, is left to a worker."""
_ON_A_PAGE = 100


@login_required
def import_sheet(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    club = clubs.require_directed(slug, signed_in_player(request))
    return import_page(request, kind, club, club)


def import_page(
    request: HttpRequest, kind: str, club: Club, back: Any, event: EntryList | None = None
) -> HttpResponse:
    """Choose a file, see what it would do, answer any questions, and only then store it."""
    director = signed_in_player(request)
    context = {"club": club, "kind": kind, "back": back, "text": request.POST.get("text", "")}
    if request.method != "POST":
        return render(request, "club_records/import.html", context)
    answers, as_previewed = _answers(request)
    plan, store = Plan(answers), "store" in request.POST and as_previewed
    try:
        source, name = _source(request)
        order = Order(source, answers, store, skip_bad_rows=True, asks_date=True, file_name=name)
        if store and event is None and len(source) > STORED_AT_ONCE:
            job = jobs.queue(kind, director, club, order)
            enqueue(tasks.run_imports)
            return redirect(job)
        plan = running.run(kind, director, club, order, event)
    except UnclearColumns as refusal:
        plan.columns, context["error"] = refusal.columns, refusal.detail
    except (Invalid, Conflict) as refusal:
        return render(request, "club_records/import.html", context | {"error": refusal.detail})
    if plan.stored:
        messages.success(request, " ".join(import_outcome(kind, plan.added, plan.changed)))
        return redirect(back)
    context |= {
        "file": b64encode(source).decode() if isinstance(source, bytes) else "",
        "file_name": name,
        "redone": "store" in request.POST and not as_previewed,
    }
    preview = _preview(kind, plan, request.POST.get("page"))
    return render(request, "club_records/import_preview.html", context | preview)


@login_required
def import_job(request: HttpRequest, pk: int) -> HttpResponse:
    job = jobs.find_job(pk, signed_in_player(request))
    context = {"job": job, "outcome": import_outcome(job.kind, job.added, job.changed)}
    return render(request, "club_records/import_job.html", context)


@login_required
def batches(request: HttpRequest, slug: str) -> HttpResponse:
    me = signed_in_player(request)
    club = clubs.require_directed(slug, me)
    page = page_of(undoing.batches_of(club), request.GET.get("page"), 50)
    rows = [(each, import_outcome(each.kind, each.added, each.changed)) for each in page.items]
    under_way = any(each.is_held or each.status == each.Status.UNDOING for each in page.items)
    context = {"club": club, "page": page, "rows": rows, "under_way": under_way}
    return render(request, "club_records/batches.html", context)


def _source(request: HttpRequest) -> tuple[bytes | str, str]:
    upload, post = request.FILES.get("upload"), request.POST
    name = visible_text((upload and upload.name) or post.get("file_name", ""))[:100]
    if upload:
        return bytes(upload.read(running.LARGEST_FILE + 1)), name
    return running.decoded(post.get("file", "")) or post.get("text", ""), name


def _answers(request: HttpRequest) -> tuple[dict[str, str], bool]:
    """All that has been answered, and whether the preview that was sent showed just that."""
    post, shown = request.POST, {}
    with suppress(ValueError, AttributeError, RecursionError):
        shown = {key: str(value) for key, value in json.loads(post.get("answered", "")).items()}
    given = {k.removeprefix("answer:"): post.get(k, "") for k in post if k.startswith("answer:")}
    if when := post.get("ratings_stood"):
        given[RATINGS_DATE] = UNDATED if when == UNDATED else post.get("ratings_date", "")
    answers = {key: value for key, value in (shown | given).items() if value}
    return answers, "answered" not in post or answers == shown


def _preview(kind: str, plan: Plan, number: str | None) -> dict[str, Any]:
    roles = sheets.RESULT_ROLES if kind == "results" else sheets.ROSTER_ROLES
    lines = sorted(plan.lines, key=lambda line: not (line.adds or line.changes))
    long_lists: dict[str, list[Any]] = {
        "lines": lines,
        "moves": plan.ratings,
        "hints": plan.hints,
        "problems": plan.problems,
    }
    longest = max(long_lists.values(), key=len)
    page = page_of(longest, number, _ON_A_PAGE)
    shown = {name: rows[page.offset :][:_ON_A_PAGE] for name, rows in long_lists.items()}
    answered = {
        **plan.answers,
        **{hint.key: hint.chosen for hint in shown["hints"]},
        **{f"column-{column.number}": column.role or IGNORE for column in plan.columns},
    }
    stood = plan.answers.get(RATINGS_DATE, "")
    return shown | {
        "plan": plan,
        "page": page,
        "page_number": page.offset // _ON_A_PAGE + 1,
        "pages": ceil(len(longest) / _ON_A_PAGE),
        "questions": plan.questions[:_ON_A_PAGE],
        "is_open": bool(plan.questions or plan.lacks_date or not (plan.lines or plan.problems)),
        "answered": json.dumps(answered),
        "roles": {role: translated(label) for role, label in roles.items()},
        "lengths": [str(n) for n in range(1, MAX_LENGTH + 1)]
        if kind == "results" and all(column.role != LENGTH for column in plan.columns)
        else [],
        "stood": stood,
        "today": timezone.localdate().isoformat(),
    }
