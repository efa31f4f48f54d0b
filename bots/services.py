"""Making the bots' players, and taking their turns."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts import services as accounts
from accounts.models import Player
from analysis.evaluator import engine_installed
from bots.choosing import choose
from bots.levels import BY_NAME, LEVELS
from bots.notices import NoEngine
from common.errors import Refusal
from common.prepared import prepared
from games import services as games
from games.models import Match
from games.services.telling import tell
from ratings.queries import rating_of
from ratings.services import fix_rating

logger = logging.getLogger(__name__)

OVERDUE = timedelta(seconds=3)


def enrol_bots(**signal: Any) -> None:
    for level in LEVELS:
        player = accounts.create_bot(level.name)
        rating = rating_of(player)
        if not rating.fixed or rating.value != level.rating:
            fix_rating(player, level.rating)


def take_turn(match_id: str, decision: int) -> None:
    """Make one decision, if it is still a bot's to make. The thinking holds no lock."""
    match = Match.objects.select_related("to_act").filter(pk=match_id).first()
    bot = match and match.to_act
    if not (match and bot and bot.is_bot and match.state.decision == decision):
        return
    if not engine_installed():
        _call_off(match)
        return
    action = choose(match.state, BY_NAME[bot.name])
    try:
        games.act(match_id, bot, action.kind, decision, play=action.play)
    except Refusal as refusal:
        # The opponent resigned, a director paused, or another worker was quicker.
        logger.info("%s was refused in match %s: %s", bot, match_id, refusal.detail)


def overdue_turns() -> list[tuple[str, int]]:
    """Each match whose bot should have acted by now, with its decision number."""
    return [(each.pk, each.state.decision) for each in _waiting_since(timezone.now() - OVERDUE)]


@prepared
def _waiting_since(moment: datetime) -> QuerySet[Match]:
    bots = Player.objects.filter(key__in=[name.casefold() for name in BY_NAME])
    return Match.objects.filter(to_act__in=bots, updated_at__lt=moment).order_by("updated_at")[:100]


def _call_off(match: Match) -> None:
    """A friendly match that cannot begin is cancelled. Any other waits for an engine."""
    state = match.state
    if state.rules.compulsory or state.last_game or state.game.turns > 1:
        return
    with suppress(Refusal):
        games.cancel_match(match)
        for seat in (0, 1):
            tell(match, seat, NoEngine)
