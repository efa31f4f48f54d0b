"""Practising one's own mistakes."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.services import preferences_of, signed_in_player
from analysis import services
from analysis.evaluator import engine_installed
from analysis.presenting import board_query, cube_json, diagram_json, plays_json
from analysis.queries import awaiting_analysis
from analysis.services.practice import mistakes_of
from common.submissions import acts_without_redirect
from games.engine import play_graph


@login_required
def practice(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    services.require_fair_play(me)
    if mistake := services.next_problem(me):
        return redirect("analysis:problem", mistake.pk)
    context = {**_progress(me), "installed": engine_installed(), "awaited": awaiting_analysis(me)}
    return render(request, "analysis/practice_done.html", context)


@login_required
@acts_without_redirect
def problem(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    found = services.find_problem(me, id)
    step, diagram = found.step, found.diagram
    match = found.mistake.seat.match
    data: dict[str, Any] = {
        "players": [player.name for player in match.players],
        "position": diagram_json(diagram),
        "cube": found.record.cube,
        "look": {**preferences_of(me), "bottom": step.seat},
    }
    solution = None
    if request.method == "POST":
        solution = services.answer_problem(me, found, request.POST.get("answer", ""))
        data["solution"] = _solution_json(found, solution)
    elif diagram.dice:
        data["plays"] = {"nodes": play_graph(step.position, diagram.dice)}
    context = {
        **_progress(me),
        "mistake": found.mistake,
        "match": match,
        "opponent": match.players[1 - step.seat],
        "diagram": diagram,
        "solution": solution,
        "match_cost": solution and (solution.play or solution.cube or found.mistake).loss,
        "board_query": board_query(diagram, step),
        "data": data,
    }
    return render(request, "analysis/problem.html", context)


def _solution_json(found: services.Problem, solution: services.Solution) -> dict[str, Any]:
    if solution.play:
        return {"play": plays_json(solution.play), "place": solution.place, "moves": solution.moves}
    choice = "roll" if found.step.dice else found.step.act
    return {"cube": solution.cube and cube_json(solution.cube, choice)}


def _progress(player: Player) -> dict[str, int]:
    mistakes = mistakes_of(player)
    return {"total": mistakes.count(), "solved": mistakes.filter(solved=True).count()}
