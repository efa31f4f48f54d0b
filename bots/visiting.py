"""A visitor's games against the easiest bot, and what becomes of them."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import services as accounts
from accounts.models import Player
from analysis.evaluator import engine_installed
from analysis.services.fair_play import require_engine
from bots.levels import LEVELS
from common.errors import Forbidden
from common.limits import Limit
from games import services as games
from games.engine import Rules
from games.models import Match
from games.queries import matches_in_hand

RULES = Rules(length=1, cube=False)
GAMES = Limit("visitors-games", 60, 3600)
KEPT_FOR = timedelta(days=30)


def visitors_can_play() -> bool:
    return engine_installed() and accounts.visitors_may_play()


def game_in_hand(visitor: Player | None) -> Match | None:
    return next((mine.match for mine in matches_in_hand(visitor)), None) if visitor else None


@transaction.atomic
def start_or_resume(session: Any, address: str, *, tutored: bool) -> Match:
    """The game that this session's visitor is in the middle of, or else a new one."""
    visitor = accounts.visitor_in(session)
    if match := game_in_hand(visitor):
        return match
    if not visitors_can_play():
        raise Forbidden(_("On this site you need an account to play."))
    GAMES.count(address)
    return start_easy_game(visitor or accounts.create_visitor(session), tutored=tutored)


def start_easy_game(player: Player, *, tutored: bool) -> Match:
    require_engine()
    bot = accounts.require_player(LEVELS[0].name)
    return games.challenge(player, bot, RULES, rated=False, tutored=tutored)


def forget_old_visitors() -> None:
    """Delete the visitors who have not played for a long while, with their games."""
    visitors = Player.objects.filter(kind=Player.Kind.VISITOR)
    dated = visitors.annotate(seen=Coalesce(Max("seats__match__updated_at"), "created_at"))
    for visitor in dated.filter(seen__lt=timezone.now() - KEPT_FOR):
        with transaction.atomic():
            Match.objects.filter(seats__player=visitor).delete()
            visitor.delete()
