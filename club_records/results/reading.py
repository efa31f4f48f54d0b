"""A result as pages and the API show it, whether it is stored or still waits to be confirmed."""

from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from club_records.models import Report
from clubs import services as clubs
from clubs.models import Club
from common.errors import NotFound
from games.engine import Ending
from games.models import Match, Result
from games.models.matches import seen_by


@dataclass(frozen=True)
class ClubResult:
    """It has either a `match` or a `report`. A void one has no winner."""

    id: str
    club: Club
    winner: Player | None
    loser: Player | None
    length: int
    score: list[int] | None
    """The winner's points first."""
    played_on: date | None
    match: Match | None = None
    report: Report | None = None

    @classmethod
    def of_result(cls, club: Club, result: Result) -> "ClubResult":
        # Somebody who resigns or runs out of time may have been ahead.
        is_final = result.ending in (Ending.PLAYED, Ending.REPORTED)
        score = sorted(result.score, reverse=True) if result.score and is_final else None
        pair = result.winner, result.loser
        return cls(
            result.match_id, club, *pair, result.length, score, result.played_on, result.match
        )

    @classmethod
    def of_report(cls, report: Report) -> "ClubResult":
        pair = (report.reporter, report.opponent)[:: 1 if report.reporter_won else -1]
        score = None if report.loser_points is None else [report.length, report.loser_points]
        day = timezone.localdate(report.played_at, ZoneInfo(report.time_zone))
        return cls(
            report.pk, report.club, pair[0], pair[1], report.length, score, day, None, report
        )

    def get_absolute_url(self) -> str:
        return reverse("club_records:result", args=[self.id])

    @property
    def confirmed(self) -> bool:
        return self.report is None

    @property
    def void(self) -> bool:
        return self.winner is None

    @property
    def event(self) -> str:
        return self.match.event_name if self.match else ""

    @property
    def version(self) -> str:
        return str(self.match.result_id if self.match else 0)


def stored_results(club: Club, viewer: Player | None) -> QuerySet[Result]:
    """What was played in the club and the viewer may see, void or not, latest first."""
    results = Result.objects.filter(club=club, current_for__isnull=False)
    if clubs.membership_of(club, viewer) is None:
        results = results.filter(seen_by(viewer, "match__"))
    results = results.exclude(ending=Ending.FORFEIT).filter(Q(winner__isnull=False) | Q(void=True))
    shown = results.select_related("winner", "loser", "match").defer("match__stored_state")
    return shown.order_by("-played_at", "-id")


def waiting_reports(club: Club, viewer: Player | None) -> list[ClubResult]:
    """Nobody has vouched for these yet, so they are listed only for their players and directors."""
    reports = club.reports.select_related("reporter", "opponent")
    if not clubs.directs(club, viewer):
        reports = reports.filter(Q(reporter=viewer) | Q(opponent=viewer))
    return [*map(ClubResult.of_report, reports)] if viewer else []


def find_result(pk: str, viewer: Player | None) -> ClubResult:
    visible = Club.objects.visible_to(viewer)
    if report := Report.objects.filter(pk=pk, club__in=visible).first():
        return ClubResult.of_report(report)
    matches = Match.objects.visible_to(viewer).filter(club__in=visible).with_players()
    played = matches.select_related("club").exclude(result__ending=Ending.FORFEIT)
    match = played.filter(Q(result__winner__isnull=False) | Q(result__void=True), pk=pk).first()
    if match and match.club and match.result:
        match.result.match = match
        return ClubResult.of_result(match.club, match.result)
    raise NotFound(_("There is no such result."))
