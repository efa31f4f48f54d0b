from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from accounts.services import player_or_visitor
from analysis import services
from common.errors import Refusal


@never_cache
def tutor(request: HttpRequest, id: str, decision: int) -> HttpResponse:
    action, play = request.GET.get("action", ""), request.GET.get("play", "")[:200]
    try:
        advice = services.ask_tutor(player_or_visitor(request), id, decision, action, play)
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
    return JsonResponse(asdict(advice))
