"""Which matches are analysed, and whose turn it is."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.models import Breakdown, Mistake, Performance, Report
from analysis.review import SEARCH
from common import live
from common.errors import Conflict
from common.limits import Limit
from common.prepared import prepared
from common.steps import pause
from games.models import Game, Match, Seat

from .fair_play import require_engine, require_fair_play

REQUESTS = Limit("reports", 60, 3600)

# A worker renews its hold as it goes. When one dies, its report is free again after this long.
HOLD = timedelta(seconds=10)
_STEP = 100


def queue_finished_matches() -> bool:
    """Queue each match with moves that two people played, and each import that its owner did.

    Says whether any match was new.
    """
    new, found = Match.objects.filter(review_due=True).values_list("pk", flat=True), False
    while ids := list(new[:_STEP]):
        _queue(ids)
        found = True
        pause()
    return found


@transaction.atomic
def _queue(match_ids: list[str]) -> None:
    Match.objects.filter(pk__in=match_ids).update(review_due=False)
    seats = Seat.objects.filter(match=OuterRef("pk"))
    imported = Q(source=Match.Source.IMPORTED)
    between_people = ~imported & ~Exists(seats.filter(player__kind="bot"))
    own_import = imported & Exists(seats.filter(player__kind="person"))
    due = Match.objects.with_moves().filter(
        between_people | own_import,
        Exists(Game.objects.filter(match=OuterRef("pk"))),
        result__isnull=False,
        report=None,
    )
    rows = due.filter(pk__in=match_ids).values_list("pk", "imported__owner")
    reports = [Report(match_id=pk, owner_id=owner) for pk, owner in rows]
    Report.objects.bulk_create(reports, ignore_conflicts=True)
    for report in reports:
        live.publish_change(f"report.{report.pk}")


def queue_report(match: Match, plies: int = len(SEARCH), owner: Player | None = None) -> None:
    """Have a finished match analysed unasked, as for a tournament that scores PR."""
    if match.status == Match.Status.FINISHED and _has_games_to_analyse(match):
        Report.objects.get_or_create(match=match, defaults={"plies": plies, "owner": owner})


def _has_games_to_analyse(match: Match) -> bool:
    return match.has_moves and match.games.exists()


def drop_report(match: Match, **kwargs: object) -> None:
    """Its match has other moves now, and is queued again like any that has just ended."""
    Report.objects.filter(match=match).delete()
    for figures in (Performance, Breakdown, Mistake):
        figures.objects.filter(seat__match=match).delete()


def request_report(player: Player, match: Match) -> Report:
    """Analyse a match, ahead of the rest of the player's own queue."""
    if match.status != Match.Status.FINISHED:
        raise Conflict(_("A match is analysed once it is over."), code="not_over")
    if not _has_games_to_analyse(match):
        raise Conflict(_("This match has no moves to analyse."), code="no_moves")
    require_engine()
    require_fair_play(player)
    REQUESTS.count(player.pk)
    report, __ = Report.objects.get_or_create(match=match, defaults={"owner": player})
    unfinished = Report.objects.filter(pk=match.pk).exclude(status=Report.Status.DONE)
    unfinished.update(status=Report.Status.QUEUED, urgent=True, failures=0)
    live.publish_change(f"report.{match.pk}")
    report.refresh_from_db()
    return report


def take_next(match_id: str | None = None) -> Report | None:
    """Hold the next report of whichever owner has waited longest for a turn."""
    now = timezone.now()
    for owner in sorted(_owners_waiting(now, match_id), key=_last_served):
        free = _free(now, match_id)
        for report in free.filter(owner=owner).order_by("-urgent", "created_at", "pk")[:3]:
            if free.filter(pk=report.pk).update(served_at=now, held_until=now + HOLD):
                return report
    return None


def _free(now: datetime, match_id: str | None) -> QuerySet[Report]:
    free = Report.objects.filter(status=Report.Status.QUEUED, held_until__lte=now)
    return free.filter(pk=match_id) if match_id else free


@prepared
def _owners_waiting(now: datetime, match_id: str | None) -> QuerySet[Report, int | None]:
    return _free(now, match_id).order_by().values_list("owner", flat=True).distinct()


def _last_served(owner: int | None) -> float:
    served = Report.objects.filter(owner=owner).aggregate(at=Max("served_at"))["at"]
    return float(served.timestamp()) if served else 0.0
