from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.names import search_key
from accounts.services import signed_in_player
from common.errors import Invalid
from common.paging import page_of
from common.tasks import enqueue
from games.imports import services
from games.imports.models import FileName, UploadedFile
from games.imports.queries import find_readable
from games.imports.tasks import read_uploads
from games.models import Match

Status = UploadedFile.Status

MOST_NAMES_SHOWN = 60


@login_required
def start(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    if request.method == "POST":
        files = [(file.name or "", file) for file in request.FILES.getlist("files")]
        accepted = services.accept_upload(me, files)
        enqueue(read_uploads)
        return redirect(accepted)
    uploads = me.uploads.annotate(count=Count("files")).order_by("-pk")[:5]
    return render(request, "imports/start.html", {"uploads": uploads, "kept": me.imports.count()})


@login_required
def upload(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    found = get_object_or_404(me.uploads, pk=id)
    counts = Counter(dict(found.files.values_list("status").annotate(Count("pk"))))
    # What needs attention comes first: failures, then warnings.
    read = (
        found.files.exclude(status=Status.WAITING)
        .select_related("match__result__match")
        .defer("data")
    )
    read = read.annotate(failed=Q(status=Status.FAILED), sound=Q(remarks=[]))
    kept = found.files.filter(status__in=[Status.STORED, Status.REPLACED])
    stored = Match.objects.filter(pk__in=kept.values("match"))
    unclaimed = stored.exclude(seats__player=me).count()
    context = {
        "upload": found,
        "counts": dict(counts),
        "total": counts.total(),
        "read": counts.total() - counts[Status.WAITING],
        "page": page_of(read.order_by("-failed", "sound", "pk"), request.GET.get("page"), 100),
        "imported": counts[Status.STORED] + counts[Status.REPLACED],
        "unclaimed": unclaimed,
        "questions": [] if counts[Status.WAITING] else services.date_questions(found.imports),
        "names": _names(me, "")[:12] if unclaimed and not counts[Status.WAITING] else [],
    }
    return render(request, "imports/upload.html", context)


@login_required
def names(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    if request.method == "POST":
        services.claim_names(me, _ids(request, "mine"), _ids(request, "offered"))
        messages.success(request, _("Matches under those names now count as yours."))
        return redirect("history", me.name)
    sought = request.GET.get("q", "").strip().replace("\0", "")
    return render(request, "imports/names.html", {"names": _names(me, sought), "sought": sought})


@login_required
def matches(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    owned = Match.objects.filter(imported__owner=me).with_players().select_related("result__match")
    page = page_of(owned.order_by("-result__played_at", "pk"), request.GET.get("page"), 50)
    questions = services.date_questions(me.imports.all())
    return render(request, "imports/matches.html", {"page": page, "questions": questions})


@require_POST
@login_required
def dates(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    asked_in = me.uploads.filter(pk__in=_ids(request, "upload")).first()
    imports = asked_in.imports if asked_in else me.imports.all()
    site = request.POST.get("site", "").replace("\0", "")
    services.answer_dates(imports.filter(site=site), request.POST.get("order", ""))
    messages.success(request, _("Those matches now have their dates."))
    return redirect(asked_in or "imports:matches")


@require_POST
@login_required
def date(request: HttpRequest, id: str) -> HttpResponse:
    me = signed_in_player(request)
    match = find_readable(id, me)
    try:
        day = forms.DateField(required=False).clean(request.POST.get("date"))
    except forms.ValidationError as error:
        raise Invalid(_("Give the date as year, month and day, like 2024-03-09.")) from error
    services.set_date(me, match, day)
    return redirect("analysis:replay", id)


@require_POST
@login_required
def privacy(request: HttpRequest, id: str) -> HttpResponse:
    me = signed_in_player(request)
    services.set_private(me, find_readable(id, me), "public" not in request.POST)
    return redirect("analysis:replay", id)


@require_POST
@login_required
def delete(request: HttpRequest, id: str) -> HttpResponse:
    me = signed_in_player(request)
    services.delete_import(me, find_readable(id, me))
    messages.success(request, _("The match has been deleted."))
    return redirect("imports:matches")


def _names(owner: Player, sought: str) -> QuerySet[FileName, Any]:
    """The owner's own names first, then the commonest, which are the likeliest to be theirs."""
    found = owner.file_names.filter(guest__search_key__contains=search_key(sought)).select_related(
        "guest"
    )
    counted = found.annotate(count=Count("guest__seats"))
    return counted.filter(Q(mine=True) | Q(count__gt=0)).order_by("-mine", "-count", "key")[
        :MOST_NAMES_SHOWN
    ]


def _ids(request: HttpRequest, field: str) -> set[int]:
    values = request.POST.getlist(field)
    return {int(value) for value in values if value.isdecimal() and len(value) < 18}
