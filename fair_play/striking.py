"""Taking a cheat's wins off the rating lists, which gives the opponents their points back.

The cheat's losses stay, since nobody should lose points for having beaten them.
"""

import logging
from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player, User
from activity import services as activity
from common.errors import Consequences, Invalid
from common.steps import in_steps
from fair_play import notices
from fair_play.models import Strike
from games import services as games
from games.models import Match
from moderation.services import require_power
from ratings import services as ratings

logger = logging.getLogger(__name__)

STRUCK = gettext_noop("A moderator struck this match off the ratings.")
_STEP = 10


def rated_wins(player: Player, since: date | None = None) -> QuerySet[Match]:
    """Results of which only the score is known are a club's to mend."""
    wins = Match.objects.with_moves().filter(result__winner=player, result__rated=True)
    return wins.filter(result__played_at__date__gte=since) if since else wins


def struck_wins(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(strike__isnull=False, result__winner=player)


def strike_wins(
    moderator: User, player: Player, reason: str, since: date | None = None, confirm: bool = False
) -> int:
    """Gives how many were struck. Events keep their results, which are for their directors."""
    require_power(moderator, player.user)
    wins = list(rated_wins(player, since).select_related("result__loser"))
    if not wins:
        raise Invalid(_("%(name)s has no rated wins to strike.") % {"name": player})
    if not confirm:
        line = _("Wins by %(name)s that will no longer be rated: %(count)s. Both players are told.")
        raise Consequences([line % {"name": player, "count": len(wins)}])

    def strike(lot: Sequence[Match]) -> None:
        for match in lot:
            Strike.objects.get_or_create(match=match)
            games.set_rated(match, False, STRUCK)

    in_steps(wins, _STEP, strike)
    activity.record(notices.WinsStruck(to=player, text=reason))
    for loser in _losers(wins):
        activity.record(notices.PointsReturned(to=loser))
    logger.info("%s struck %s wins of %s", moderator, len(wins), player)
    ratings.catch_up_if_quick()
    return len(wins)


def restore_wins(moderator: User, player: Player) -> int:
    require_power(moderator, player.user)
    wins = list(struck_wins(player).select_related("result__loser"))

    def restore(lot: Sequence[Match]) -> None:
        for match in lot:
            games.set_rated(match, True, "")
        Strike.objects.filter(match__in=lot).delete()

    in_steps(wins, _STEP, restore)
    for each in [player, *_losers(wins)] if wins else ():
        activity.record(notices.StrikeLifted(to=each))
    logger.info("%s restored %s wins of %s", moderator, len(wins), player)
    ratings.catch_up_if_quick()
    return len(wins)


def _losers(wins: list[Match]) -> set[Player]:
    losers = (match.result.loser for match in wins if match.result)
    return {loser for loser in losers if loser and loser.user_id}
