"""The analysis board."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control

from accounts.services import player_of, preferences_of, signed_in_player
from analysis import services
from analysis.diagrams import as_png, as_svg
from analysis.evaluator import engine_installed
from analysis.presenting import diagram_json, note_on
from common.errors import Refusal
from common.limits import Limit, address_of
from games.engine import VARIANTS
from games.formats import Diagram

PICTURES = Limit("diagrams", 60, 60)


def board(request: HttpRequest) -> HttpResponse:
    me, text = player_of(request), request.GET.get("id", "").strip()
    diagram, error = Diagram(dice=(3, 1)), ""
    try:
        diagram = services.read_position(text) if text else diagram
    except Refusal as refusal:
        error = refusal.detail
    bottom = int(request.GET.get("seat") != "0")
    look = {**preferences_of(me), "bottom": bottom}
    context = {
        "text": text if error else "",
        "error": error,
        "note": note_on(diagram),
        "openings": [
            (gettext(variant.label), Diagram(variant.opening, dice=(3, 1)).xgid)
            for variant in VARIANTS.values()
        ],
        "limits": services.EVALUATION_LIMITS,
        "installed": engine_installed(),
        "barred_by": services.engine_barred_by(me),
        "data": {"position": diagram_json(diagram), "look": look, "ask": bool(text and not error)},
    }
    return render(request, "analysis/board.html", context)


def answer(request: HttpRequest) -> HttpResponse:
    try:
        diagram = services.read_position(request.GET.get("id", ""))
        played, tried = request.GET.get("play", "")[:100], request.GET.getlist("try")
        found = services.analyse_position(
            signed_in_player(request), diagram, played, [play[:100] for play in tried]
        )
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
    return JsonResponse({**found, "position": diagram_json(diagram), "note": note_on(diagram)})


@cache_control(private=True, max_age=86400)
def picture(request: HttpRequest, kind: str) -> HttpResponse:
    shown = services.read_position(request.GET.get("id", ""))
    if kind == "svg":
        return HttpResponse(as_svg(shown), "image/svg+xml")
    PICTURES.count(address_of(request))
    return HttpResponse(as_png(shown), "image/png")
