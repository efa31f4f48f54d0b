"""A match, move by move, with its report once there is one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import player_of, preferences_of, signed_in_player
from analysis import services
from analysis.evaluator import engine_installed
from analysis.models import Mistake, Report
from analysis.presenting import games_json, step_text
from analysis.queries import tallies_of
from analysis.review import BLUNDER
from analysis.tasks import analyse_queued_matches
from common.errors import NotFound
from common.tasks import enqueue
from common.translating import translated
from games.formats import MatchRecord
from games.imports.queries import find_readable
from games.models import Match
from games.transcripts import record_of_match

WORST_SHOWN = 8


def replay(request: HttpRequest, id: str) -> HttpResponse:
    me = player_of(request)
    match = find_readable(id, me)
    record = record_of_match(match)
    if not record.games:
        raise NotFound(_("This match has no moves to replay."))
    context = _report_context(match, me)
    reviews = [each.review for each in match.report.games.all()] if context["tallies"] else []
    mistakes = Mistake.objects.filter(seat__match=match).select_related("seat") if reviews else None
    seat = match.seat_of(me)
    own = mistakes.filter(seat__player=me) if mistakes is not None and me else []
    context |= {
        "record": record,
        "warnings": list(map(translated, record.warnings)),
        "is_owner": me and me.imports.filter(pk=id).exists(),
        "limits": services.EVALUATION_LIMITS,
        "worst": _worst(match, record, mistakes) if reviews else [],
        "data": {
            "players": [player.name for player in match.players],
            "length": record.length,
            "cube": record.cube,
            "look": {**preferences_of(me), "bottom": seat or 0},
            "games": games_json(record, reviews),
            "evaluated": _evaluated(me) if reviews and me else [],
            "problems": {f"{each.game}-{each.step}": each.pk for each in own},
        },
    }
    return render(request, "analysis/replay.html", context)


def report(request: HttpRequest, id: str) -> HttpResponse:
    """Asks for a report, or gives the replay page the part of itself that shows the progress."""
    me = player_of(request)
    match = find_readable(id, me)
    if request.method == "POST":
        services.request_report(signed_in_player(request), match)
        enqueue(analyse_queued_matches)
    elif "X-Live-Update" in request.headers:
        return render(request, "analysis/_report.html", _report_context(match, me))
    return redirect("analysis:replay", id)


def _report_context(match: Match, me: Player | None) -> dict[str, Any]:
    found = Report.objects.filter(match=match).first()
    barred_by = services.engine_barred_by(me)
    shown = found and found.status == Report.Status.DONE and not barred_by
    return {
        "match": match,
        "report": found,
        "barred_by": barred_by,
        "installed": engine_installed(),
        "tallies": tallies_of(match) if shown else [],
    }


def _evaluated(player: Player) -> list[str]:
    """The positions for which the page has a deeper verdict to fetch."""
    return list(player.evaluations.values_list("position", flat=True).distinct())


def _worst(match: Match, record: MatchRecord, mistakes: Any) -> list[dict[str, Any]]:
    rows = []
    for mistake in mistakes.filter(loss__gte=BLUNDER).order_by("-loss")[:WORST_SHOWN]:
        step = record.games[mistake.game - 1].steps[mistake.step - 1]
        text = step_text(step)
        if step.dice:
            played = mistake.kind == Mistake.Kind.PLAY
            text = f"{step.dice[0]}-{step.dice[1]}: {text}" if played else _("Missed a double")
        rows.append({"mistake": mistake, "player": match.players[step.seat], "text": text})
    return rows
