"""The matches behind pairings: making them, taking in their results, and striking them out.

The caller holds the tournament's lock, which always comes before a match's.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from analysis import services as analysis
from analysis.evaluator import engine_installed
from analysis.models import Report
from analysis.queries import tallies_of
from common import live
from common.errors import Refusal
from common.prepared import prepared
from games import services as games
from games.engine import Ending, Rules
from games.models import Match, PendingResult, Result
from tournaments.clocks import control_of, correspondence_turn
from tournaments.models import HandedInFile, Leg, Pairing, Tournament
from tournaments.notices.base import report_key

from .arrangements import after_match
from .no_shows import withdraw_no_show
from .posting import watch

READER = "tournaments"
pending = PendingResult.objects.filter(reader=READER)

LATE_STEP = timedelta(minutes=5)
"""Each such delay gives the opponent a point."""
_TO_ACCEPT = timedelta(minutes=15)


def forget_reports(pairing_ids: Iterable[int]) -> None:
    """Drop what the players had reported, with the inbox lines that asked for an answer to it."""
    reported = Pairing.objects.filter(pk__in=pairing_ids).exclude(reported_by=None)
    if keys := [report_key(pk) for pk in reported.values_list("pk", flat=True)]:
        activity.retract(*keys)
        HandedInFile.objects.filter(pairing__in=reported).delete()
        reported.update(
            reported_file="",
            reported_by=None,
            reported_winner=None,
            reported_score=None,
            disputed=False,
            answered_winner=None,
            answered_score=None,
        )


def time_to_turn_up(pairing: Pairing) -> timedelta | None:
    """With penalty points, the match is lost once they exceed half its length.

    With days for a turn, nobody has less time than that.
    """
    wait = timedelta(minutes=pairing.tournament.no_show_minutes)
    if turn := correspondence_turn(pairing.clock):
        return max(turn, wait) if wait else None
    if pairing.tournament.late_penalty:
        return LATE_STEP * (pairing.length // 2 + 1)
    return wait or None


def new_leg(pairing: Pairing, *, online: bool, agreed_for: datetime | None = None) -> Leg:
    """With `agreed_for`, players who arrange their own match are both expected then."""
    tournament = pairing.tournament
    players = pairing.players
    expected = agreed_for is not None or not pairing.by_agreement
    wait = (
        time_to_turn_up(pairing) if expected else correspondence_turn(pairing.clock) or _TO_ACCEPT
    )
    clock = control_of(pairing.clock, pairing.length) if online else None
    match = games.create_match(
        players,
        Rules(
            length=pairing.length,
            variant=tournament.variant,
            clock=clock,
            compulsory=expected,
            people_only=tournament.people_only,
            lapses=agreed_for is not None,
        ),
        rated=tournament.rated,
        private=tournament.club.private,
        source=Match.Source.ONLINE if online else Match.Source.OVER_THE_BOARD,
        ready_by=(agreed_for or timezone.now()) + wait if wait else None,
        club=tournament.club,
        event_name=tournament.name,
        event_url=tournament.get_absolute_url(),
        time_zone=tournament.time_zone,
    )
    if online and match.status == Match.Status.WAITING:
        for player, points in zip(players, pairing.head_start or (0, 0), strict=True):
            if points:
                games.give_points(match, player, points)
    return Leg.objects.create(pairing=pairing, match=match)


def open_leg(pairing: Pairing) -> Leg | None:
    leg = next(iter(_open_legs(pairing)), None)
    if leg:
        leg.pairing = pairing
    return leg


@prepared
def _open_legs(pairing: Pairing) -> QuerySet[Leg]:
    return Leg.objects.filter(pairing=pairing, receipt=None).select_related("match")


def wants(result: Result) -> bool:
    return bool(result.match.event_url)


def behind() -> QuerySet[Leg]:
    """Legs whose match has a result that they have not taken in, or was called off."""
    called_off = Leg.objects.filter(receipt=None, match__status=Match.Status.CANCELLED)
    either = pending.order_by().values("result__match").union(called_off.order_by().values("match"))
    return Leg.objects.filter(match__in=either)


@prepared
def _behind_in(tournament: Tournament) -> QuerySet[Leg]:
    own = behind().filter(pairing__tournament=tournament)
    return own.select_related("match__result", "pairing")


def take_in(tournament: Tournament) -> set[int]:
    """Copy each new result to its leg, together with the receipt. Gives their pairings' ids."""
    if found := _behind_in(tournament):
        watch([leg.pairing_id for leg in found])
        pending.filter(result__match__in=[leg.match_id for leg in found]).delete()
    for leg in found:
        pairing = Pairing.objects.filter(pk=leg.pairing_id)
        result = leg.match.result
        if not leg.receipt_id:
            leg.pairing.tournament = tournament
            after_match(leg, lapsed=result is None)
        if result is None or result.void:
            leg.delete()
            pairing.update(opened_at=None)
            continue
        is_new = not leg.receipt_id
        leg.analysis_due = tournament.uses_pr and is_new and _have_analysed(leg.match)
        leg.receipt, leg.score = result, result.score
        leg.winner = leg.match.seat_of(result.winner)
        leg.forfeit = result.ending == Ending.FORFEIT
        leg.save()
        for player in leg.match.players:
            live.publish_change(f"player.{player.pk}")
        if is_new:
            forget_reports([leg.pairing_id])
            pairing.update(head_start=None)
        if is_new and leg.forfeit:
            for side, turned_up in enumerate(leg.match.state.turned_up):
                if side != leg.winner and not turned_up:
                    withdraw_no_show(leg.pairing, leg.pairing.sides[side])
        if not (leg.analysis_due and tournament.waits_for_pr):
            pairing.update(opened_at=None)
    return {leg.pairing_id for leg in found} | _take_in_analyses(tournament)


def _have_analysed(match: Match) -> bool:
    """Ask for a match's analysis, and say if one will come."""
    if engine_installed():
        analysis.queue_report(match)
    return engine_installed() and Report.objects.filter(match=match).exists()


def analysed() -> QuerySet[Leg]:
    """Legs whose analysis has come, or has failed for good, since they last looked."""
    over = [Report.Status.DONE, Report.Status.FAILED]
    return Leg.objects.filter(analysis_due=True, match__report__status__in=over)


def _take_in_analyses(tournament: Tournament) -> set[int]:
    found = analysed().filter(pairing__tournament=tournament) if tournament.uses_pr else ()
    for leg in found:
        tallies = tallies_of(leg.match)
        if all(tally.decisions for tally in tallies):
            leg.ratings = [[tally.pr, tally.decisions] for tally in tallies]
        leg.analysis_due = False
        leg.save()
        Pairing.objects.filter(pk=leg.pairing_id).update(opened_at=None)
    return {leg.pairing_id for leg in found}


def strike(leg: Leg, author: Player | None, reason: str = "") -> None:
    """Call a leg's match off, or void its result, so that it counts for nothing."""
    watch([leg.pairing_id])
    # Trying first leaves no moment in which a match in play could end unseen.
    with suppress(Refusal):
        games.cancel_match(leg.match)
    if Match.objects.filter(pk=leg.match_id, result__void=False).exists():
        games.void_result(leg.match, author=author, reason=reason)
    Pairing.objects.filter(pk=leg.pairing_id).update(opened_at=None)
    leg.delete()


def warning_of_striking(leg: Leg) -> str:
    if leg.receipt_id:
        return _("The result of %(pairing)s will be void.") % {"pairing": leg.pairing}
    return _("%(pairing)s is in play, and will be called off.") % {"pairing": leg.pairing}


def take_back(pairing: Pairing, author: Player | None) -> None:
    """Call off a match that was opened but has not begun, so that it is opened afresh."""
    if leg := open_leg(pairing):
        after_match(leg, lapsed=True)
        strike(leg, author)
    Pairing.objects.filter(pk=pairing.pk).update(opened_at=None)


def has_begun(leg: Leg) -> bool:
    return leg.match.status != Match.Status.WAITING
