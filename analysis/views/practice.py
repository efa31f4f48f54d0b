"""Practising one's own mistakes."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Player
from accounts.services import preferences_of, signed_in_player
from analysis import services
from analysis.evaluator import engine_installed
from analysis.models import Mistake
from analysis.presenting import cube_json, diagram_json, plays_json
from analysis.queries import awaiting_analysis
from analysis.review import diagram_at
from analysis.services.practice import mistakes_of
from games.engine import find_play, play_graph


@login_required
def practice(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    services.require_fair_play(me)
    if mistake := services.next_problem(me):
        return redirect("analysis:problem", mistake.pk)
    context = {**_progress(me), "installed": engine_installed(), "awaited": awaiting_analysis(me)}
    return render(request, "analysis/practice_done.html", context)


@login_required
def problem(request: HttpRequest, id: int) -> HttpResponse:
    me = signed_in_player(request)
    found = services.find_problem(me, id)
    step, is_play = found.step, found.mistake.kind == Mistake.Kind.PLAY
    diagram = diagram_at(found.record, found.game, step, rolled=is_play)
    match = found.mistake.seat.match
    data: dict[str, Any] = {
        "players": [player.name for player in match.players],
        "position": diagram_json(diagram),
        "cube": found.record.cube,
        "look": {**preferences_of(me), "bottom": step.seat},
    }
    right = None
    if request.method == "POST":
        answer = request.POST.get("answer", "")
        right = services.answer_problem(found, answer)
        data["solution"] = _solution(found, answer)
    elif diagram.dice:
        data["plays"] = {"nodes": play_graph(step.position, diagram.dice)}
    context = {
        **_progress(me),
        "mistake": found.mistake,
        "match": match,
        "opponent": match.players[1 - step.seat],
        "diagram": diagram,
        "right": right,
        "data": data,
    }
    return render(request, "analysis/problem.html", context)


def _solution(found: services.Problem, answer: str) -> dict[str, Any]:
    step, review = found.step, found.review
    if found.mistake.kind == Mistake.Kind.PLAY and review.play and step.dice:
        moves = find_play(step.position, step.dice, answer).moves
        return {"play": plays_json(review.play), "moves": moves}
    return {"cube": review.cube and cube_json(review.cube, "roll" if step.dice else step.act)}


def _progress(player: Player) -> dict[str, int]:
    mistakes = mistakes_of(player)
    return {"total": mistakes.count(), "solved": mistakes.filter(solved=True).count()}
