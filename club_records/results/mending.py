"""Correcting and voiding a result. Each is a further revision, so the earlier ones are kept."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any, Protocol
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import with_name
from activity import services as activity
from club_records import notices
from club_records.consequences import rating_lines
from clubs import services as clubs
from common.errors import Conflict, Consequences, Invalid
from games import services as games
from games.engine import Ending
from games.models import Match
from games.services.loading import lock
from ratings import services as ratings
from ratings.forecast import forecast
from ratings.standings import Played

from . import friendlies
from .reading import ClubResult


class EventRuling(Protocol):
    def __call__(self, director: Player, match: Match, name: str, body: dict[str, Any]) -> bool:
        """Make the ruling `correct` or `void`, if an event still rests on the match."""


EVENT_RULINGS: list[EventRuling] = []
"""Filled by the app of events, whose draws have to follow."""


def correct(
    director: Player,
    result: ClubResult,
    *,
    winner: str,
    score: Sequence[int] | None = None,
    played_on: date | None = None,
    reason: str,
    confirm: bool = False,
    version: str = "",
) -> None:
    """Replace a result or a void. Without a score, the same winner keeps the one that they had."""
    match = _mendable(director, result, version)
    named = with_name(winner, match.players)
    if not named:
        raise Invalid(_("%(name)s is not playing in that match.") % {"name": winner})
    # Of two players with one name, a correction can only mean the one who has not won.
    won = next((each for each in named if each != result.winner), named[0])
    seat = match.players.index(won)
    points = friendlies.losers_points(score, match.length)
    kept = result.score if won == result.winner else None
    given = kept if points is None else [match.length, points]
    new = replace(result, winner=won, loser=match.players[1 - seat], score=given)
    if replace(new, played_on=played_on or result.played_on) == result:
        return
    played_at = _time_on(played_on, result, match)
    by_seat = given and given[:: -1 if seat else 1]
    assert new.loser
    row = Played(0, match.pk, won.pk, new.loser.pk, match.length, played_at)
    notice = _notice(notices.Corrected, director, new, reason)

    def revise() -> None:
        games.record_result(
            match, won, score=by_seat, author=director, reason=reason, played_at=played_at
        )

    line = _("The result will be: %(outcome)s.") % notice.words()
    body = {"winner": won.name, "score": None if points is None else given, "reason": reason}
    _mend(notice, match, [row], line, "correct", body, revise, confirm)


def void(
    director: Player, result: ClubResult, *, reason: str, confirm: bool = False, version: str = ""
) -> None:
    """Strike a result out, so that it counts for nobody. `correct/` brings it back."""
    match = _mendable(director, result, version)
    if result.void:
        return
    notice = _notice(notices.Voided, director, result, reason)

    def revise() -> None:
        games.void_result(match, author=director, reason=reason)

    line = _("This will no longer count: %(outcome)s.") % notice.words()
    _mend(notice, match, [], line, "void", {"reason": reason}, revise, confirm)


def _mendable(director: Player, result: ClubResult, version: str) -> Match:
    clubs.require_director(result.club, director)
    if result.match is None:
        raise Conflict(_("That result has not been confirmed. Decline it, or confirm it first."))
    if version and version != result.version:
        raise _stale()
    return result.match


def _stale() -> Conflict:
    return Conflict(_("That result has just been changed. Look at it again."), code="stale")


def _time_on(day: date | None, result: ClubResult, match: Match) -> datetime:
    assert match.result
    if day is None or day == result.played_on:
        return match.result.played_at
    if match.event_url or match.source == Match.Source.ONLINE:
        raise Invalid(_("Only a friendly or an imported result can be given another day."))
    friendlies.require_past(day)
    local = timezone.localtime(match.result.played_at, ZoneInfo(match.time_zone or "UTC"))
    return datetime.combine(day, local.timetz())


def _notice(
    kind: type[notices.ResultNotice], director: Player, result: ClubResult, reason: str
) -> notices.ResultNotice:
    assert result.winner and result.loser
    return kind(
        subject=result.club,
        actor=director,
        text=reason,
        result=result.id,
        winner=result.winner,
        loser=result.loser,
        length=result.length,
        loser_points=result.score[1] if result.score else None,
    )


def _mend(
    notice: notices.ResultNotice,
    match: Match,
    rows: list[Played],
    line: str,
    ruling: str,
    body: dict[str, Any],
    revise: Callable[[], None],
    confirm: bool,
) -> None:
    """`rows` are what the match will be on the club's list: one result, or none."""
    director, old = notice.actor, match.result
    assert director and old

    def in_event() -> bool:
        asked = body | {"confirm": confirm}
        return bool(match.event_url) and any(
            f(director, match, ruling, asked) for f in EVENT_RULINGS
        )

    if not confirm:
        raise Consequences([line, *_tried(in_event), *_on_ratings(director, match, rows)])
    if in_event():
        activity.record(notice)
    else:
        with transaction.atomic():
            if lock(match.pk).result_id != old.pk:
                raise _stale()
            revise()
            activity.record(notice)
    ratings.catch_up_if_quick()


def _tried(ruling: Callable[[], bool]) -> list[str]:
    """What an event says would follow."""
    try:
        with transaction.atomic():
            ruled = ruling()
            transaction.set_rollback(True)
    except Consequences as consequences:
        return consequences.lines
    return [_("The event’s standings follow.")] if ruled else []


def _on_ratings(director: Player, match: Match, rows: list[Played]) -> list[str]:
    assert match.club and match.result
    counts = match.rated and not any(player.is_bot for player in match.players)
    moves = forecast(
        match.club,
        results=lambda stored: [e for e in stored if e.match_id != match.pk] + rows * counts,
    )
    old, lines = match.result, rating_lines(moves)
    if (
        old.rated
        and old.attested
        and old.ending == Ending.REPORTED
        and director not in match.players
    ):
        lines.append(_("The match comes off the site’s rating list."))
    return lines
