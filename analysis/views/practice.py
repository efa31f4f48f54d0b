"""One's own mistakes: the list, and practising them."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.services import preferences_of, signed_in_player
from analysis import services
from analysis.evaluator import engine_installed
from analysis.forms import MistakeFilter
from analysis.models import Mistake
from analysis.presenting import board_query, diagram_json
from analysis.queries import awaiting_analysis
from common.paging import page_of
from common.submissions import acts_without_redirect
from games.engine import play_graph
from games.formats import Diagram

PAGE = 24


@login_required
def mistakes(request: HttpRequest) -> HttpResponse:
    me, form = signed_in_player(request), MistakeFilter(request.GET)
    found = form.narrow(services.mistakes_of(me))
    rows = found.select_related("seat__match__result").prefetch_related(
        "seat__match__seats__player"
    )
    page = page_of(rows, request.GET.get("page"), PAGE)
    for mistake in page.items:
        mistake.opponent = mistake.seat.match.players[1 - mistake.seat.index]
    context = {**_progress(found), "form": form, "page": page, "now": timezone.now()}
    return render(request, "analysis/mistakes.html", context)


@login_required
def practice(request: HttpRequest) -> HttpResponse:
    """The query is a filter, which goes with the reader from one problem to the next."""
    me = signed_in_player(request)
    found = MistakeFilter(request.GET).narrow(services.mistakes_of(me))
    if mistake := services.next_problem(found):
        return redirect(reverse("analysis:problem", args=[mistake.pk], query=request.GET))
    context = {
        **_progress(found),
        "installed": engine_installed(),
        "awaited": awaiting_analysis(me),
    }
    return render(request, "analysis/practice_done.html", context)


@login_required
@acts_without_redirect
def problem(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    found = services.find_problem(me, id)
    step, match, solution = found.step, found.mistake.seat.match, None
    if request.method == "POST":
        solution = services.answer_problem(me, found, request.POST.get("answer", ""))
    names = [player.name for player in match.players]
    context = {
        **question_context(me, found.diagram, solution, names),
        **_progress(MistakeFilter(request.GET).narrow(services.mistakes_of(me))),
        "mistake": found.mistake,
        "match": match,
        "opponent": match.players[1 - step.seat],
        "board_query": board_query(found.diagram, step),
    }
    return render(request, "analysis/problem.html", context)


def question_context(
    me: Player, diagram: Diagram, solution: services.Solution | None, names: list[str] | None = None
) -> dict[str, Any]:
    """For `question.html`. The reader has the side of whoever is to decide."""
    data: dict[str, Any] = {
        "players": names,
        "position": diagram_json(diagram),
        "cube": diagram.cube_limit > 1,
        "look": {**preferences_of(me), "bottom": diagram.on_roll ^ diagram.doubled},
    }
    if solution:
        data["solution"] = solution.figures
    elif diagram.dice:
        data["plays"] = {"nodes": play_graph(diagram.position, diagram.dice)}
    return {"diagram": diagram, "solution": solution, "data": data}


def _progress(mistakes: QuerySet[Mistake]) -> dict[str, Any]:
    due = Q(tries__gt=0, due_at__lte=timezone.now())
    found = mistakes.aggregate(
        total=Count("pk"),
        right=Count("pk", filter=Q(solved=True)),
        new=Count("pk", filter=Q(tries=0)),
        due=Count("pk", filter=due),
        next_due=Min("due_at"),
    )
    return {**found, "solved": found["right"]}
