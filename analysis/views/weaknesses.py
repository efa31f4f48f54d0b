from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.services import player_of, require_player
from analysis.weaknesses import ENOUGH, weaknesses
from games.queries import history


def where_lost(request: HttpRequest, name: str) -> HttpResponse:
    player = require_player(name)
    found = weaknesses(history(player, player_of(request)))
    titles = {
        "by_position": _("By position"),
        "by_decision": _("By decision"),
        "by_score": _("By score"),
    }
    context = {
        "player": player,
        "overall": found.overall,
        "groups": [(title, found.lines[key], found.too_few[key]) for key, title in titles.items()],
        "worst": max(
            (line.total.pr or 0 for each in found.lines.values() for line in each), default=0
        ),
        "enough": ENOUGH,
    }
    return render(request, "analysis/weaknesses.html", context)
