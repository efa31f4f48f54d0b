"""Who may ask the tutor, and about what."""

from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.tutoring import Advice, advise
from common.errors import Conflict, Forbidden, Invalid
from games.engine import Kind, allowed_actions
from games.engine.actions import GAME_KINDS
from games.services import find_match

from .engine_access import engine_for


def ask_tutor(
    player: Player | None, match_id: str, decision: int, action: str = "", play: str = ""
) -> Advice:
    """A hint, or with an `action` the verdict on it. Only the match's own position can be asked."""
    match = find_match(match_id, player)
    seat = match.seat_of(player)
    if player is None or seat is None:
        raise Forbidden(_("You are not playing in this match."), code="not_seated")
    if not match.tutored:
        raise Invalid(_("This match is played without the tutor."), code="no_tutor")
    choices = GAME_KINDS.intersection(allowed_actions(match.state, seat))
    if decision != match.state.decision or not choices:
        raise Conflict(_("The match has moved on since you saw it."), code="stale")
    if action and action not in choices:
        raise Invalid(_("That is not one of your choices now."))
    with engine_for(player) as evaluator:
        return advise(evaluator, match.state, Kind(action) if action else None, play)
