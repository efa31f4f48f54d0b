"""Collections of positions, and their quiz."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services import signed_in_player
from analysis import services
from analysis.forms import CollectionForm, NoteForm, SavePositionForm
from analysis.models import Collection, SavedPosition
from analysis.services import collections as kept
from analysis.views.practice import PAGE, question_context
from clubs.services import directs
from common.errors import Invalid
from common.forms import refusals_on
from common.paging import page_of


@login_required
def collections(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    form = CollectionForm(request.POST or None, me)
    if form.is_valid():
        with refusals_on(form):
            return redirect(kept.create_collection(me, **form.cleaned_data))
    rows = Collection.objects.visible_to(me).select_related("owner", "club")
    rows = rows.annotate(size=Count("positions")).order_by("name", "pk")
    page = page_of(rows, request.GET.get("page"), kept.MOST_COLLECTIONS)
    return render(request, "analysis/collections.html", {"form": form, "page": page})


@login_required
def collection(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    found = kept.find_collection(me, id)
    if request.method == "POST":
        kept.require_own(me, found)
    form = CollectionForm(
        request.POST or None, me, initial={"name": found.name, "club": found.club}
    )
    if form.is_valid():
        with refusals_on(form):
            return redirect(kept.edit_collection(me, found, **form.cleaned_data))
    context = {
        "collection": found,
        "form": form,
        "page": page_of(found.positions.all(), request.GET.get("page"), PAGE),
        "has_quiz": found.positions.filter(asked=True).exists(),
        "directs": found.club and directs(found.club, me),
        "longest_note": kept.LONGEST_NOTE,
    }
    return render(request, "analysis/collection.html", context)


@require_POST
@login_required
def delete(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    kept.delete_collection(me, kept.find_collection(me, id))
    return redirect("analysis:collections")


@login_required
def save_position(request: HttpRequest) -> HttpResponse:
    me, diagram = signed_in_player(request), services.read_position(request.GET.get("id", ""))
    last = SavedPosition.objects.filter(collection__owner=me).last()
    initial = {"collection": last and last.collection_id, "name": _("My positions")}
    form = SavePositionForm(request.POST or None, me, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            into = form.cleaned_data["collection"] or form.cleaned_data["name"]
            saved = kept.save_position(me, into, diagram, form.cleaned_data["note"])
            messages.success(request, _("The position is saved."))
            return redirect(saved.collection)
    return render(request, "analysis/save_position.html", {"form": form, "position": diagram.xgid})


@require_POST
@login_required
def change_position(request: HttpRequest, id: int) -> HttpResponse:
    me, form = signed_in_player(request), NoteForm(request.POST)
    saved = kept.find_saved_position(me, id)
    if "remove" in request.POST:
        kept.remove_position(me, saved)
    elif form.is_valid():
        kept.set_note(me, saved, form.cleaned_data["note"])
    else:
        raise Invalid(form.errors["note"][0])
    return redirect(saved.collection)


@login_required
def quiz(request: HttpRequest, id: int) -> HttpResponse:
    """The address holds the question's number and the score so far, so nothing is stored."""
    me = signed_in_player(request)
    found = kept.find_collection(me, id)
    services.require_fair_play(me)
    asked = list(found.positions.filter(asked=True))
    done = _number(request, "done", len(asked))
    right = _number(request, "right", done)
    context = {"collection": found, "total": len(asked), "done": done, "right": right}
    if done == len(asked):
        return render(request, "analysis/quiz_done.html", context)
    diagram, solution = services.read_position(asked[done].position), None
    if request.method == "POST":
        solution = services.judge_answer(me, diagram, request.POST.get("answer", ""))
        context |= {"done": done + 1, "right": right + solution.right}
    context |= {"saved": asked[done], **question_context(me, diagram, solution)}
    return render(request, "analysis/quiz.html", context)


def _number(request: HttpRequest, name: str, most: int) -> int:
    with suppress(ValueError):
        return min(max(int(request.GET.get(name, "")), 0), most)
    return 0
