"""What a director can do to a match. The caller has checked the right to do it, and logs why."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Conflict, Invalid
from games.engine import Action, Ending, Kind
from games.models import Match, Result

from .deadlines import credit_outages
from .loading import lock
from .results import Verdict, write_result
from .writing import advance, announce


@transaction.atomic
def record_result(
    match: Match,
    winner: Player | None,
    *,
    ending: Ending = Ending.REPORTED,
    score: Sequence[int] | None = None,
    confirmed: bool = False,
    author: Player | None = None,
    reason: str = "",
    played_at: datetime | None = None,
) -> Result:
    """End a match by somebody's word, or correct the result of one that is over.

    `score` is in seat order. No winner means that both forfeited. Only a result that both players
    `confirmed` moves the site's rating; any other moves the club's list alone.
    """
    match, now = lock(match.id), timezone.now()
    seat = None if winner is None else _seat(match, winner)
    if match.status == Match.Status.CANCELLED:
        raise Conflict(_("That match was cancelled."))
    if score is not None:
        score = _checked(score, seat, match.length)
    verdict = Verdict(
        winner=seat,
        ending=ending,
        score=None if score is None else list(score),
        played_at=played_at or (match.result.played_at if match.result else now),
        attested=confirmed,
        author=author,
        reason=reason,
    )
    if match.is_over:
        return _revise(match, verdict)
    advance(match, Action(Kind.AWARD, seat, ending=ending), now, verdict)
    return match.results.get()


@transaction.atomic
def void_result(match: Match, *, author: Player | None = None, reason: str = "") -> Result:
    """Strike a result out, so that it counts for nothing in the club."""
    match = lock(match.id)
    if match.result is None:
        raise Conflict(_("That match has no result to void."))
    ending, played_at = Ending(match.result.ending), match.result.played_at
    verdict = Verdict(None, ending, None, played_at, False, void=True, author=author, reason=reason)
    return _revise(match, verdict)


@transaction.atomic
def set_rated(match: Match, rated: bool, reason: str) -> None:
    """Take a finished match off the rating lists, or put it back. Who won it stays as it is."""
    match = lock(match.id)
    result = match.result
    if result is None or match.rated == rated:
        return
    match.rated = rated
    match.save(update_fields=["rated"])
    verdict = Verdict(
        match.seat_of(result.winner),
        Ending(result.ending),
        result.score,
        result.played_at,
        result.attested,
        void=result.void,
        author=result.author,
        reason=reason,
    )
    _revise(match, verdict)


def cancel_match(match: Match) -> None:
    """Call off a match that is not over, leaving it without a result."""
    _rule(match, Action(Kind.CALL_OFF))


def add_time(match: Match, player: Player, seconds: int) -> None:
    _rule(match, Action(Kind.ADD_TIME, _seat(match, player), amount=seconds))


def hold(match: Match) -> None:
    """Stop play and every deadline until `release`."""
    _rule(match, Action(Kind.HOLD))


def release(match: Match) -> None:
    _rule(match, Action(Kind.RELEASE))


def give_points(match: Match, player: Player, points: int) -> None:
    """Give a player points before the start. Reaching the length wins by forfeit."""
    _rule(match, Action(Kind.PENALTY, _seat(match, player), amount=points))


def set_ready_by(match: Match, when: datetime | None) -> None:
    """Move the time by which the players must be ready; None takes it away."""
    _rule(match, Action(Kind.SET_READY_BY, time=when.timestamp() if when else None))


@transaction.atomic
def _rule(match: Match, action: Action) -> None:
    match, now = lock(match.id), timezone.now()
    credit_outages(match, now)
    advance(match, action, now)


def _revise(match: Match, verdict: Verdict) -> Result:
    result = write_result(match, verdict)
    announce(match)
    return result


def _seat(match: Match, player: Player) -> int:
    seat = match.seat_of(player)
    if seat is None:
        raise Invalid(_("%(name)s is not playing in that match.") % {"name": player})
    return seat


def _checked(score: Sequence[int], winner: int | None, length: int) -> list[int]:
    if len(score) != 2 or min(score) < 0:
        raise Invalid(_("A score is two numbers, neither below zero."))
    if winner is not None and score[winner] <= score[1 - winner]:
        raise Invalid(_("The winner must have the higher score."))
    if length and min(score) >= length:
        raise Invalid(_("Only one player can reach %(length)s points.") % {"length": length})
    return [min(points, length) if length else points for points in score]
