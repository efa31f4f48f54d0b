"""Reading a match back."""

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games.dice import rolls_of
from games.engine import Action, Rules, ScriptedDice, State, apply, new_match
from games.engine.codec import decode
from games.models import Match

from .loading import load


def find_match(match_id: str, viewer: Player | None) -> Match:
    """A match that the viewer may see. For anybody else, a private one does not exist."""
    match = load(match_id)
    anybody_may = not (match.private or match.club_id)
    if not (
        anybody_may
        or viewer in match.players
        or Match.objects.visible_to(viewer).filter(pk=match_id).exists()
    ):
        raise NotFound(_("There is no such match."))
    return match


def replay(match: Match) -> State:
    """The state that the log leads to, from the rolls that it records."""
    state = new_match(decode(Rules, match.rules))
    dice = ScriptedDice(rolls_of(match))
    for entry in match.log.all():
        state, __ = apply(state, decode(Action, entry.action), dice, entry.at.timestamp())
    return state
