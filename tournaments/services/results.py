"""Results by word of mouth: a director's, or both players'."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from clubs import services as clubs
from common.errors import Conflict, Forbidden, Invalid
from games import services as games
from tournaments.draws import State
from tournaments.models import Leg, Pairing, Tournament

from . import legs
from .access import (
    Consequences,
    log,
    refresh,
    require_both,
    require_status,
    require_unsettled,
    side_named,
    side_of,
)
from .progress import STARTED, changing, directing
from .reconciling import reconcile

Score = list[int] | None


def submit_result(
    actor: Player,
    pairing: Pairing,
    *,
    winner: str,
    score: Sequence[int] | None = None,
    number: int | None = None,
) -> None:
    """A director's word decides. A player's is a report, for the opponent's to confirm.

    In a series, giving the match's `number` makes it safe to send the same result twice.
    """
    tournament = pairing.tournament
    directs = clubs.directs(tournament.club, actor)
    with changing(tournament, actor, confirm=False):
        refresh(pairing)
        own = side_of(pairing, actor)
        if own is None and not directs:
            raise Forbidden(_("Only its players or a director can give a pairing's result."))
        require_status(tournament, *STARTED)
        side = side_named(pairing, winner)
        points = _score(pairing, side, score)
        if pairing.is_settled:
            if pairing.winner == pairing.sides[side]:
                return
            raise Conflict(
                _("%(pairing)s is already decided. A director can correct it.")
                % {"pairing": pairing}
            )
        if number is not None and number != pairing.legs.exclude(receipt=None).count() + 1:
            raise Conflict(
                _("Match %(number)s is not the next of this series.") % {"number": number}
            )
        if tournament.waits_for_pr and pairing.legs.filter(analysis_due=True).exists():
            raise Conflict(
                _("The last match of %(pairing)s is being analysed.") % {"pairing": pairing}
            )
        answers = own is not None and pairing.reported_by == 1 - own
        scores = {tuple(each) for each in (points, pairing.reported_score) if each}
        if answers and pairing.reported_winner == side and len(scores) < 2:
            _record(pairing, side, points or pairing.reported_score, actor, confirmed=True)
        elif directs:
            if pairing.disputed:
                words = {"pairing": pairing, "name": pairing.sides[side]}
                log(
                    tournament,
                    actor,
                    _("The dispute in %(pairing)s was settled for %(name)s.") % words,
                )
            _record(pairing, side, points, actor)
        elif answers:
            _dispute(pairing)
        else:
            _report(pairing, actor, side, points)


def dispute(player: Player, pairing: Pairing) -> None:
    with changing(pairing.tournament):
        refresh(pairing)
        own = side_of(pairing, player)
        if own is None:
            raise Forbidden(_("Only its players can dispute a pairing's result."))
        require_unsettled(pairing)
        if pairing.reported_by != 1 - own:
            raise Conflict(_("Your opponent has reported no result."))
        _dispute(pairing)


def correct(
    director: Player,
    pairing: Pairing,
    *,
    winner: str,
    reason: str,
    score: Sequence[int] | None = None,
    number: int | None = None,
    confirm: bool = False,
) -> None:
    """Replace a result, a forfeit or a void. In a series, `number` says which match."""
    with directing(director, pairing.tournament, *STARTED, confirm=confirm):
        refresh(pairing)
        side = side_named(pairing, winner)
        points = _score(pairing, side, score)
        leg = _finished_leg(pairing, number)
        if not leg and not pairing.is_settled:
            raise Conflict(_("%(pairing)s has no result to correct.") % {"pairing": pairing})
        _lift_ruling(pairing)
        if leg:
            player = leg.match.players[side]
            games.record_result(leg.match, player, score=points, author=director, reason=reason)
        else:
            _record(pairing, side, points, director)
        words = {"pairing": pairing, "name": pairing.sides[side]}
        log(
            pairing.tournament,
            director,
            _("%(pairing)s was corrected: %(name)s won.") % words,
            reason,
        )


def void(
    director: Player, pairing: Pairing, *, reason: str, replay: bool = False, confirm: bool = False
) -> None:
    """Strike out what was played or ruled. A knockout's match is always played again."""
    with directing(director, pairing.tournament, *STARTED, confirm=confirm):
        refresh(pairing)
        require_both(pairing)
        again = replay or pairing.is_knockout
        if again and not pairing.ruling and not pairing.legs.exists():
            raise Conflict(_("%(pairing)s has no result to void.") % {"pairing": pairing})
        for leg in pairing.legs.select_related("match"):
            legs.strike(leg, director, reason)
        _lift_ruling(pairing)
        if not again:
            Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.VOID)
        text = (
            _("%(pairing)s is void, and is played again.")
            if again
            else _("%(pairing)s is void, and counts for nobody.")
        )
        log(pairing.tournament, director, text % {"pairing": pairing}, reason)
        if not confirm:
            raise Consequences([text % {"pairing": pairing}, *_knock_on(pairing.tournament)])


def _knock_on(tournament: Tournament) -> list[str]:
    try:
        reconcile(tournament, None, confirm=False)
    except Consequences as further:
        return further.lines
    return []


def forfeit(
    director: Player, pairing: Pairing, *, reason: str, player: str = "", confirm: bool = False
) -> None:
    """`player` loses without playing; with none named, both do. No rating moves."""
    with directing(director, pairing.tournament, Tournament.Status.RUNNING, confirm=confirm):
        refresh(pairing)
        require_unsettled(pairing)
        loser = side_named(pairing, player) if player else None
        rule_forfeit(pairing, loser, director, reason)


def rule_forfeit(pairing: Pairing, loser: int | None, author: Player | None, reason: str) -> None:
    winner = None if loser is None else 1 - loser
    Pairing.objects.filter(pk=pairing.pk).update(
        ruling=Pairing.Ruling.FORFEIT, ruled_for=winner, **legs.NO_REPORT
    )
    text = (
        _("Both players forfeited %(pairing)s.")
        if loser is None
        else _("%(name)s forfeited against %(other)s.")
    )
    name, other = pairing.sides[::-1] if loser else pairing.sides
    log(
        pairing.tournament,
        author,
        text % {"pairing": pairing, "name": name, "other": other},
        reason,
    )


def advance_instead(
    director: Player, pairing: Pairing, *, player: str, reason: str, confirm: bool = False
) -> None:
    """Send a player on in a knockout, leaving the match's result and the ratings as they are."""
    with directing(director, pairing.tournament, *STARTED, confirm=confirm):
        refresh(pairing)
        side = side_named(pairing, player)
        if not pairing.is_knockout or pairing.state != State.PLAYED:
            raise Conflict(_("Only a knockout match that was played can be overruled."))
        Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.ADVANCE, ruled_for=side)
        words = {"pairing": pairing, "name": pairing.sides[side]}
        log(
            pairing.tournament,
            director,
            _("%(name)s goes on from %(pairing)s by ruling.") % words,
            reason,
        )


def _score(pairing: Pairing, winner: int, score: Sequence[int] | None) -> Score:
    """By side. The higher number is the winner's, whichever way round it was given."""
    if score is None:
        return None
    low, high = sorted(score)
    if low == high or low >= pairing.length:
        message = _(
            "In a match to %(length)s the loser has fewer points than that, and than the winner."
        )
        raise Invalid(message % {"length": pairing.length})
    high = min(high, pairing.length)
    return [low, high] if winner else [high, low]


def _record(
    pairing: Pairing, side: int, score: Score, author: Player, *, confirmed: bool = False
) -> None:
    leg = legs.open_leg(pairing) or legs.new_leg(pairing, online=False)
    if legs.has_begun(leg):
        words = {"pairing": pairing, "name": pairing.sides[side]}
        log(
            pairing.tournament, author, _("%(pairing)s was stopped, and given to %(name)s.") % words
        )
    winner = leg.match.players[side]
    games.record_result(leg.match, winner, score=score, confirmed=confirmed, author=author)
    for entry in pairing.sides:
        accounts.dismiss(entry.player, pairing.tournament.topic)


def _report(pairing: Pairing, player: Player, side: int, score: Score) -> None:
    leg = legs.open_leg(pairing)
    if not (pairing.is_over_the_board or pairing.by_agreement) or (leg and legs.has_begun(leg)):
        raise Forbidden(_("This match is played on the site, which records its result."))
    pairing.reported_by = side_of(pairing, player)
    pairing.reported_winner, pairing.reported_score = side, score
    pairing.save()
    opponent = next(entry.player for entry in pairing.sides if entry.player != player)
    words = {"name": player, "winner": pairing.sides[side], "pairing": pairing}
    if opponent.user_id is None:
        _call_directors(pairing, _("%(name)s reports that %(winner)s won %(pairing)s.") % words)
    text = _("%(name)s reports that %(winner)s won your match. Is that right?") % words
    accounts.notify(opponent, text, pairing.get_absolute_url(), key=pairing.tournament.topic)


def _dispute(pairing: Pairing) -> None:
    pairing.disputed = True
    pairing.save()
    _call_directors(pairing, _("The result of %(pairing)s is disputed.") % {"pairing": pairing})


def _call_directors(pairing: Pairing, text: str) -> None:
    clubs.tell_directors(
        pairing.tournament.club, text, pairing.get_absolute_url(), f"pairing.{pairing.pk}"
    )


def _finished_leg(pairing: Pairing, number: int | None) -> Leg | None:
    finished = list(pairing.legs.exclude(receipt=None).select_related("match"))
    if number is None:
        return finished[-1] if finished else None
    if not 1 <= number <= len(finished):
        raise Invalid(_("This pairing has no finished match %(number)s.") % {"number": number})
    return finished[number - 1]


def _lift_ruling(pairing: Pairing) -> None:
    Pairing.objects.filter(pk=pairing.pk).update(
        ruling="", ruled_for=None, opened_at=None, **legs.NO_REPORT
    )
