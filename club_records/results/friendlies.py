"""Casual matches: on a director's word at once, or on a player's once it is confirmed."""

from collections.abc import Sequence
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from club_records import notices
from club_records.models import Report
from clubs import services as clubs
from clubs.models import Club
from clubs.services.founding import lock
from common.errors import Conflict, Forbidden, Invalid
from games.models.matches import noon_of
from games.services.past import PastMatch, store_past_matches
from moderation.services import either_blocks
from ratings import services as ratings

from .reading import ClubResult, find_result

MOST_WAITING = 20


def member_named(club: Club, name: str) -> Player:
    members = clubs.members_named(club, name)
    if len(members) > 1:
        message = _("The club has several members called %(name)s. Rename a guest on their page.")
        raise Conflict(message % {"name": name}, code="ambiguous")
    if not members:
        raise Invalid(_("%(club)s has no member called %(name)s.") % {"club": club, "name": name})
    return members[0].player


def losers_points(score: Sequence[int] | None, length: int) -> int | None:
    if score and not min(score) < length <= max(score):
        message = _(
            "In a match to %(length)s the winner has %(length)s points and the loser fewer."
        )
        raise Invalid(message % {"length": length})
    return min(score) if score else None


def require_past(day: date) -> None:
    if not date(1900, 1, 1) <= day <= timezone.localdate():
        raise Invalid(_("The day of a match must be between 1900 and today."))


def record(
    actor: Player,
    club: Club,
    winner: Player,
    loser: Player,
    length: int,
    score: Sequence[int] | None = None,
    played_on: date | None = None,
) -> ClubResult:
    """The opponent's report of the same match is a confirmation, and not a second match."""
    clubs.require_membership(club, actor)
    directs = clubs.directs(club, actor)
    if not directs and actor not in (winner, loser):
        raise Forbidden(_("Only a director can record other people’s matches."))
    if winner == loser:
        raise Invalid(_("A match needs two different players."))
    reporter, opponent = (loser, winner) if actor == loser else (winner, loser)
    played_at, zone = _when(played_on)
    report = Report(club=club, reporter=reporter, opponent=opponent, length=length)
    report.reporter_won, report.loser_points = reporter == winner, losers_points(score, length)
    report.played_at, report.time_zone = played_at, zone
    with transaction.atomic():
        lock(club)
        if club.memberships.filter(player__in=(winner, loser)).count() < 2:
            raise Invalid(_("Both players must be members of the club."))
        if directs:
            _store(actor, report, notices.Recorded)
        elif twin := _twin(report):
            _store(actor, report := twin, notices.Confirmed)
        else:
            _ask(report)
    ratings.catch_up_if_quick()
    return find_result(report.pk, actor)


def confirm(actor: Player, result: ClubResult) -> None:
    """As the opponent of whoever reported a friendly, or as a director, have it count."""
    if not clubs.directs(result.club, actor):
        if actor not in (result.winner, result.loser):
            raise Forbidden(_("Only the opponent or a director can confirm a result."))
        if result.report and actor == result.report.reporter:
            raise Forbidden(_("Your opponent or a director has to confirm this result."))
    with transaction.atomic():
        lock(result.club)
        report = result.club.reports.filter(pk=result.id).first()
        if report:
            _store(actor, report, notices.Confirmed)
        elif not result.club.matches.filter(pk=result.id).exists():
            raise Conflict(_("That report has been withdrawn."))
    ratings.catch_up_if_quick()


@transaction.atomic
def decline(actor: Player, result: ClubResult) -> None:
    """As either player or as a director, drop a report that has not been confirmed."""
    if actor not in (result.winner, result.loser):
        clubs.require_director(result.club, actor)
    lock(result.club)
    report = result.club.reports.filter(pk=result.id).first()
    if report is None:
        raise Conflict(_("That result is confirmed. Only a director can void it."))
    activity.retract(notices.report_key(report.pk))
    if actor != report.reporter:
        _tell(notices.Declined, actor, report)
    report.delete()


def _when(day: date | None) -> tuple[datetime, str]:
    """The time at which it counts, and the zone in which that is on its day."""
    if day is None or day == timezone.localdate():
        return timezone.now(), timezone.get_current_timezone_name()
    require_past(day)
    return noon_of(day), "UTC"


def _twin(report: Report) -> Report | None:
    theirs = report.club.reports.filter(
        reporter=report.opponent,
        opponent=report.reporter,
        reporter_won=not report.reporter_won,
        length=report.length,
    )
    for each in theirs:
        points = {each.loser_points, report.loser_points} - {None}
        days = {ClubResult.of_report(one).played_on for one in (each, report)}
        if len(points) < 2 and len(days) == 1:
            each.loser_points = next(iter(points), None)
            return each
    return None


def _ask(report: Report) -> None:
    if report.club.reports.filter(reporter=report.reporter).count() >= MOST_WAITING:
        message = _("%(count)s of your results are waiting. Have some of them confirmed first.")
        raise Conflict(message % {"count": MOST_WAITING})
    report.save(force_insert=True)
    if not either_blocks(report.reporter, report.opponent):
        _tell(notices.Reported, report.reporter, report)


def _store(actor: Player, report: Report, kind: type[notices.ResultNotice]) -> None:
    shown = ClubResult.of_report(report)
    assert shown.winner and shown.loser
    past = PastMatch(shown.winner, shown.loser, shown.length, report.played_at, score=shown.score)
    store_past_matches(report.club, actor, [past._replace(time_zone=report.time_zone, id=shown.id)])
    activity.retract(notices.report_key(report.pk))
    _tell(kind, actor, report)
    Report.objects.filter(pk=report.pk).delete()


def _tell(kind: type[notices.ResultNotice], actor: Player, report: Report) -> None:
    shown = ClubResult.of_report(report)
    assert shown.winner and shown.loser
    activity.record(
        kind(
            subject=report.club,
            actor=actor,
            result=report.pk,
            winner=shown.winner,
            loser=shown.loser,
            length=report.length,
            loser_points=report.loser_points,
        )
    )
