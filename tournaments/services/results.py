"""Rulings on how a pairing ended: correcting, voiding, forfeiting and overruling it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Conflict, Invalid
from games import services as games
from tournaments.draws import State
from tournaments.models import Leg, Pairing, Tournament

from . import legs
from .access import require_both, require_unsettled, side_named
from .no_shows import excuse_no_shows, withdraw_no_show
from .notices import log_ruling
from .progress import STARTED, ruling_on
from .reconciling import spare_from_deadline
from .reports import Claim, claim_of, record, with_reported_score


def correct(
    director: Player,
    pairing: Pairing,
    *,
    winner: str,
    reason: str,
    score: Sequence[int] | None = None,
    number: int | None = None,
    confirm: bool = False,
    version: str = "",
) -> None:
    """Replace a result, a forfeit or a void. In a series, `number` says which match.

    Without a score, the same winner keeps the one that they had.
    """
    with ruling_on(director, pairing, *STARTED, confirm=confirm, version=version):
        claim = claim_of(pairing, winner, score)
        leg = _finished_leg(pairing, number)
        if not leg and not pairing.is_settled:
            raise Conflict(_("%(pairing)s has no result to correct.") % {"pairing": pairing})
        if leg is None:
            record(pairing, with_reported_score(pairing, claim), director)
        elif not _revise(leg, claim, director, reason) and not pairing.ruling:
            return
        _lift_ruling(pairing)
        words = {"pairing": pairing, "name": pairing.sides[claim.winner]}
        log_ruling(pairing, director, _("%(pairing)s was corrected: %(name)s won.") % words, reason)


def _revise(leg: Leg, claim: Claim, director: Player, reason: str) -> bool:
    """Give a match another result, and say if it was another."""
    if leg.winner is not None and not leg.forfeit:
        standing = Claim(leg.winner, leg.score)
        claim = claim.completed_by(standing)
        if claim == standing:
            return False
    player = leg.match.players[claim.winner]
    games.record_result(leg.match, player, score=claim.score, author=director, reason=reason)
    leg.confirmed_by = []
    leg.save(update_fields=["confirmed_by"])
    return True


def void(
    director: Player,
    pairing: Pairing,
    *,
    reason: str,
    replay: bool = False,
    confirm: bool = False,
    version: str = "",
) -> None:
    """Strike out what was played or ruled. A knockout's match is always played again."""
    with ruling_on(director, pairing, *STARTED, confirm=confirm, version=version) as consequences:
        require_both(pairing)
        again = replay or pairing.is_knockout
        if again and not pairing.ruling and not pairing.legs.exists():
            raise Conflict(_("%(pairing)s has no result to void.") % {"pairing": pairing})
        for leg in pairing.legs.select_related("match"):
            legs.strike(leg, director, reason)
        _lift_ruling(pairing)
        legs.forget_reports([pairing.pk])
        if again:
            spare_from_deadline(pairing.tournament, [pairing.pk])
            text = _("%(pairing)s is void, and is played again.") % {"pairing": pairing}
        else:
            Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.VOID)
            text = _("%(pairing)s is void, and counts for nobody.") % {"pairing": pairing}
        log_ruling(pairing, director, text, reason)
        consequences.append(text)


def forfeit(
    director: Player,
    pairing: Pairing,
    *,
    reason: str,
    player: str = "",
    stays_in: bool = False,
    confirm: bool = False,
    version: str = "",
) -> None:
    """`player` loses without playing; with none named, both do. No rating moves.

    In a Swiss they are withdrawn as well, unless `stays_in` is true.
    """
    running = Tournament.Status.RUNNING
    with ruling_on(director, pairing, running, confirm=confirm, version=version) as consequences:
        require_unsettled(pairing)
        loser = side_named(pairing, player) if player else None
        if pairing.reported_by is not None:
            line = _("The result reported for %(pairing)s will be void.")
            consequences.append(line % {"pairing": pairing})
        for side in () if stays_in else (0, 1) if loser is None else (loser,):
            withdraw_no_show(pairing, side)
        log_ruling(pairing, director, rule_forfeit(pairing, loser), reason)


def rule_forfeit(pairing: Pairing, loser: int | None) -> str:
    """Gives the sentence for the log."""
    winner = None if loser is None else 1 - loser
    Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.FORFEIT, ruled_for=winner)
    legs.forget_reports([pairing.pk])
    if loser is None:
        return _("Both players forfeited %(pairing)s.") % {"pairing": pairing}
    words = {"name": pairing.sides[loser], "other": pairing.sides[1 - loser]}
    return _("%(name)s forfeited against %(other)s.") % words


def advance_instead(
    director: Player,
    pairing: Pairing,
    *,
    player: str,
    reason: str,
    confirm: bool = False,
    version: str = "",
) -> None:
    """Send a player on in a knockout, leaving the match's result and the ratings as they are."""
    with ruling_on(director, pairing, *STARTED, confirm=confirm, version=version):
        side = side_named(pairing, player)
        if not pairing.is_knockout or pairing.state != State.PLAYED:
            raise Conflict(_("Only a knockout match that was played can be overruled."))
        Pairing.objects.filter(pk=pairing.pk).update(ruling=Pairing.Ruling.ADVANCE, ruled_for=side)
        words = {"pairing": pairing, "name": pairing.sides[side]}
        text = _("%(name)s goes on from %(pairing)s by ruling.") % words
        log_ruling(pairing, director, text, reason)


def _finished_leg(pairing: Pairing, number: int | None) -> Leg | None:
    finished = list(pairing.legs.exclude(receipt=None).select_related("match"))
    if number is None:
        return finished[-1] if finished else None
    if not 1 <= number <= len(finished):
        raise Invalid(_("This pairing has no finished match %(number)s.") % {"number": number})
    return finished[number - 1]


def _lift_ruling(pairing: Pairing) -> None:
    Pairing.objects.filter(pk=pairing.pk).update(ruling="", ruled_for=None, opened_at=None)
    excuse_no_shows(pairing)
