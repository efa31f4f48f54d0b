"""How the site's parts are doing, for administrators and for programs that watch it."""

from dataclasses import dataclass
from shutil import disk_usage

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import presence
from accounts.models import Player
from accounts.services import require_administrator, signed_in_user
from activity import deliveries
from analysis.evaluator import installed_back_ends
from analysis.models import Report
from analysis.services import waiting_evaluations
from bgsite.health import ailments
from bgsite.tasks import PULSE_SECONDS
from common import pulses
from common.tasks import OUTGOING_QUEUE, QUEUES, SLOW_QUEUE
from games.models import Match
from ratings import services as ratings
from tournaments.services import legs


@dataclass(frozen=True)
class Queue:
    name: str
    silence: float | None
    waiting: int

    @property
    def is_served(self) -> bool:
        return self.silence is not None and self.silence < 3 * PULSE_SECONDS


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    found = ailments()
    lines = "".join(f"{line}\n" for line in found or ["ok"])
    return HttpResponse(lines, "text/plain", status=503 if found else 200)


@never_cache
def ping(request: HttpRequest) -> HttpResponse:
    """What a page asks for before it opens a socket again."""
    return HttpResponse(status=204)


def status(request: HttpRequest) -> HttpResponse:
    require_administrator(signed_in_user(request))
    now, waiting = timezone.now(), _waiting()
    earliest = Match.objects.filter(deadline__lt=now).aggregate(at=Min("deadline"))["at"]
    context = {
        "queues": [
            Queue(name, pulses.seconds_since(f"queue.{name}"), waiting[name]) for name in QUEUES
        ],
        "since_sweep": pulses.seconds_since("sweep"),
        "overdue": (now - earliest).total_seconds() if earliest else 0,
        "sockets": presence.open_connections().aggregate(
            open=Count("id"), processes=Count("process", distinct=True)
        ),
        "playing": Match.objects.filter(status=Match.Status.PLAYING).count(),
        "engine": next(iter(installed_back_ends()), None),
        "database": connection.display_name,
        "scaled": bool(settings.REDIS_URL),
        "free_space": disk_usage(settings.DATA_DIR).free,
    }
    return render(request, "front/status.html", context)


def _waiting() -> dict[str, int]:
    """The work that is due, by the database: workers take tasks off the broker as they arrive."""
    return {
        "play": Match.objects.filter(deadline__lt=timezone.now()).count(),
        "tournaments": legs.pending.count(),
        OUTGOING_QUEUE: deliveries.due().count(),
        SLOW_QUEUE: ratings.pending.count(),
        "rollouts": waiting_evaluations(),
        "bots": Match.objects.filter(
            to_act__in=Player.objects.filter(kind=Player.Kind.BOT)
        ).count(),
        "analysis": Report.objects.filter(status=Report.Status.QUEUED).count(),
    }
