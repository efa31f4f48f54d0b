"""Results by word of mouth: a director's, or both players'."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from activity import services as activity
from clubs import services as clubs
from common.errors import Conflict, Forbidden, Invalid
from common.versions import version_of
from games import services as games
from tournaments.models import Entry, HandedInFile, Leg, Pairing
from tournaments.names import written_score
from tournaments.notices import pairings as notices
from tournaments.notices.base import about, deadline_key, report_key, ruling_key, time_key

from . import legs, transcripts
from .access import (
    refresh,
    require_status,
    require_unsettled,
    require_version,
    side_in,
)
from .progress import STARTED, changing


class Statement(NamedTuple):
    """What somebody says of a match. Both are by side."""

    winner: int
    score: list[int] | None = None

    def fits(self, other: "Statement") -> bool:
        unscored = self.score is None or other.score is None
        return self.winner == other.winner and (unscored or self.score == other.score)

    def completed_by(self, other: "Statement") -> "Statement":
        return Statement(self.winner, self.score or other.score) if self.fits(other) else self


def submit_result(
    actor: Player,
    pairing: Pairing,
    *,
    winner: Entry,
    score: Sequence[int] | None = None,
    number: int | None = None,
    version: str = "",
) -> None:
    """A director's word decides. A player's is a report, for the opponent's to confirm.

    Without a score, the one that a player reported for this winner is kept. After the first match
    of a series, `number` must say which is meant. A player who sends a result that a director has
    already recorded confirms it, and once both have it counts on the site's rating list.
    """
    tournament = pairing.tournament
    directs = clubs.directs(tournament.club, actor)
    with changing(tournament, actor, confirm=False, only_results=True):
        refresh(pairing)
        own = pairing.side_of(actor)
        if own is None and not directs:
            raise Forbidden(_("Only its players or a director can give a pairing's result."))
        if pairing.is_team_match:
            raise Conflict(_("A match between teams is decided by its boards. Give their results."))
        require_status(tournament, *STARTED)
        stated = statement_of(pairing, winner, score)
        finished = list(pairing.legs.exclude(receipt=None).select_related("match__result"))
        if pairing.is_settled or (number or len(finished) + 1) <= len(finished):
            _repeat(pairing, actor, stated, finished, number, version)
            return
        # Whoever says exactly what has been said meanwhile has missed nothing.
        if stated not in _statements(pairing).values() or (number or 1) != len(finished) + 1:
            require_version(pairing, version)
        _require_next(pairing, len(finished), number)
        theirs = None if own is None else _statements(pairing).get(1 - own)
        if theirs and theirs.fits(stated):
            _agree(pairing, actor, stated.completed_by(theirs))
        elif directs:
            _decide(pairing, actor, stated)
        elif theirs and pairing.reported_by != own:
            _dispute(pairing, actor, stated)
        else:
            _report(pairing, actor, stated)


def dispute(player: Player, pairing: Pairing, *, version: str = "") -> None:
    """Say that the opponent's report is wrong, so that a director rules."""
    with changing(pairing.tournament, only_results=True):
        refresh(pairing, version)
        own = pairing.side_of(player)
        if own is None:
            raise Forbidden(_("Only its players can dispute a pairing's result."))
        require_unsettled(pairing)
        if pairing.reported_by != 1 - own:
            raise Conflict(_("Your opponent has reported no result."))
        if not pairing.disputed:
            _dispute(pairing, player, None)


def statement_of(pairing: Pairing, winner: Entry, score: Sequence[int] | None) -> Statement:
    """The higher number is the winner's, whichever way round it was given."""
    side = side_in(pairing, winner)
    if score is None:
        return Statement(side)
    low, high = sorted(score)
    if not low < pairing.length <= high:
        message = _(
            "In a match to %(length)s the winner has %(length)s points and the loser fewer."
        )
        raise Invalid(message % {"length": pairing.length})
    return Statement(side, [low, pairing.length] if side else [pairing.length, low])


def with_reported_score(pairing: Pairing, stated: Statement) -> Statement:
    """A director who names only the winner agrees with the score that was reported for them."""
    fitting = [each for each in _statements(pairing).values() if each.score and each.fits(stated)]
    if len(fitting) > 1 and fitting[0] != fitting[1]:
        one, other = (written_score(each.score) for each in fitting)
        message = _("One player says %(one)s and the other %(other)s. Give the score too.")
        raise Conflict(message % {"one": one, "other": other}, code="ambiguous")
    return fitting[0] if fitting else stated


def record(pairing: Pairing, stated: Statement, author: Player, *, confirmed: bool = False) -> Leg:
    """With the moves of the file that was handed in, if they end as is stated."""
    file, leg = _file_showing(pairing, stated), legs.open_leg(pairing)
    if file and leg and not legs.has_begun(leg):
        legs.strike(leg, author)
        leg = None
    file = None if leg else file
    leg = leg or legs.new_leg(pairing, online=False)
    winner = leg.match.players[stated.winner]
    games.record_result(leg.match, winner, score=stated.score, confirmed=confirmed, author=author)
    if file:
        transcripts.attach(file, leg.match)
    for entry in pairing.sides:
        activity.mark_read(entry.player, pairing.tournament.topic)
    return leg


def report_file(pairing: Pairing, player: Player, stated: Statement, file: HandedInFile) -> None:
    """A report with its moves. The opponent confirms it, even if they have reported that result."""
    earlier = HandedInFile.objects.filter(pairing=pairing).first()
    theirs = _statements(pairing).get(1 - file.side)
    if (
        earlier
        and earlier.score == file.score
        and transcripts.is_same_match(earlier.moves, file.moves)
    ):
        if earlier.side != file.side:
            _agree(pairing, player, stated)
        return
    contradicts = theirs is not None and not theirs.fits(stated)
    if not (contradicts and earlier and earlier.side != file.side):
        file.save()
        pairing.reported_file = version_of(file.moves, file.score)
    if contradicts and pairing.reported_by != file.side:
        _dispute(pairing, player, stated)
        return
    if not contradicts:
        pairing.answered_winner = pairing.answered_score = None
    _store_report(pairing, player, file.side, stated)


def _file_showing(pairing: Pairing, stated: Statement) -> HandedInFile | None:
    if not pairing.reported_file:
        return None
    file = HandedInFile.objects.get(pairing=pairing)
    return file if file.score == stated.score else None


def _statements(pairing: Pairing) -> dict[int, Statement]:
    """What each side has said of the match that is still to be decided."""
    if pairing.reported_by is None or pairing.reported_winner is None:
        return {}
    said = {pairing.reported_by: Statement(pairing.reported_winner, pairing.reported_score)}
    if pairing.answered_winner is not None:
        said[1 - pairing.reported_by] = Statement(pairing.answered_winner, pairing.answered_score)
    return said


def _require_next(pairing: Pairing, finished: int, number: int | None) -> None:
    if number is None and finished:
        message = _("Give the number of the match in this series. The next is %(number)s.")
        raise Invalid(message % {"number": finished + 1}, code="number_required")
    if number is not None and number != finished + 1:
        raise Conflict(_("Match %(number)s is not the next of this series.") % {"number": number})
    if pairing.tournament.waits_for_pr and pairing.legs.filter(analysis_due=True).exists():
        raise Conflict(_("The last match of %(pairing)s is being analysed.") % {"pairing": pairing})


def _repeat(
    pairing: Pairing,
    actor: Player,
    stated: Statement,
    finished: list[Leg],
    number: int | None,
    version: str,
) -> None:
    """A result for a match that has one changes nothing, but may confirm it."""
    leg = None if pairing.ruling else next(iter(finished[(number or 0) - 1 :]), None)
    if leg and leg.winner is not None and not leg.forfeit:
        standing = Statement(leg.winner, leg.score)
        if stated.fits(standing) and _confirm(pairing, leg, actor, stated, version):
            return
        if stated.fits(standing) and stated.score and not leg.score:
            message = _("%(pairing)s was recorded with no score. A director can correct it.")
            raise Conflict(message % {"pairing": pairing})
        is_same = stated.fits(standing)
    else:
        is_same = pairing.winner == pairing.sides[stated.winner]
    if not pairing.is_settled:
        raise Conflict(_("Match %(number)s is not the next of this series.") % {"number": number})
    if not is_same:
        message = _("%(pairing)s is already decided. A director can correct it.")
        raise Conflict(message % {"pairing": pairing})


def _confirm(pairing: Pairing, leg: Leg, player: Player, stated: Statement, version: str) -> bool:
    """Take a player's word for a director's result, and say if there was a use for it."""
    seat = leg.match.seat_of(player)
    if seat is None or not leg.can_be_confirmed or (stated.score and not leg.score):
        return False
    if seat not in leg.confirmed_by:
        require_version(pairing, version)
        leg.confirmed_by.append(seat)
        leg.save(update_fields=["confirmed_by"])
        activity.mark_read(player, ruling_key(pairing.pk))
    if len(leg.confirmed_by) == 2:
        winner = leg.match.players[stated.winner]
        games.record_result(leg.match, winner, score=leg.score, confirmed=True, author=player)
    return True


def _agree(pairing: Pairing, player: Player, stated: Statement) -> None:
    # A captain's word for a guest is not the guest's own.
    record(pairing, stated, player, confirmed=all(each.user_id for each in pairing.players))
    if pairing.disputed:
        winner = pairing.players[stated.winner]
        activity.record(notices.DisputeEnded(**about(pairing), actor=player, winner=winner))


def _decide(pairing: Pairing, director: Player, stated: Statement) -> None:
    stated = with_reported_score(pairing, stated)
    open_leg = legs.open_leg(pairing)
    kind: type[notices.DecisionNotice] = notices.ResultRecorded
    if pairing.disputed:
        kind = notices.DisputeSettled
    elif open_leg and legs.has_begun(open_leg):
        kind = notices.MatchStopped
    activity.record(kind(**about(pairing), actor=director, winner=pairing.players[stated.winner]))
    leg = record(pairing, stated, director)
    leg.confirmed_by = [side for side, said in _statements(pairing).items() if said == stated]
    leg.save(update_fields=["confirmed_by"])


def _report(pairing: Pairing, player: Player, stated: Statement) -> None:
    leg = legs.open_leg(pairing)
    elsewhere = pairing.is_over_the_board or pairing.tournament.takes_reports(pairing.put_off)
    if not elsewhere or (leg and legs.has_begun(leg)):
        raise Forbidden(_("This match is played on the site, which records its result."))
    if pairing.held and not (pairing.by_agreement or pairing.is_reported):
        raise Conflict(_("This match has not been called yet."), code="not_called")
    own = pairing.side_of(player)
    assert own is not None
    if earlier := _statements(pairing).get(own):
        stated = stated.completed_by(earlier)
        if stated == earlier:
            return
    if HandedInFile.objects.filter(pairing=pairing, side=own).delete()[0]:
        pairing.reported_file = ""
    _store_report(pairing, player, own, stated)


def _store_report(pairing: Pairing, player: Player, own: int, stated: Statement) -> None:
    # A changed report is a new question, unless the opponent has already said otherwise.
    pairing.disputed = pairing.answered_winner is not None
    pairing.reported_by = own
    pairing.reported_winner, pairing.reported_score = stated
    pairing.save()
    if not pairing.disputed:
        activity.retract(report_key(pairing.pk))
    activity.mark_read(pairing.players[1 - own], pairing.tournament.topic)
    if pairing.by_agreement:
        activity.retract(time_key(pairing.pk), deadline_key(pairing.pk))
    winner = pairing.players[stated.winner]
    answering = pairing.sides[1 - own].speakers()
    activity.record(
        notices.ResultReported(**about(pairing), actor=player, winner=winner, answering=answering)
    )


def _dispute(pairing: Pairing, player: Player, answer: Statement | None) -> None:
    pairing.disputed = True
    pairing.answered_winner, pairing.answered_score = answer or (None, None)
    pairing.save()
    activity.mark_read(player, report_key(pairing.pk))
    activity.record(notices.Disputed(**about(pairing), actor=player))
