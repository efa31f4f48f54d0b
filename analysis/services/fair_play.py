"""No help from the engine during a live rated match.

Reports count as help too: a player could upload the game in progress, and read the answer there.
"""

from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.evaluator import engine_installed
from common.errors import Conflict, Forbidden
from games.models import Match
from games.terms import is_correspondence


def engine_barred_by(player: Player | None) -> Match | None:
    """The live rated match that the player is in the middle of, if there is one."""
    if player is None:
        return None
    running = Match.objects.filter(status=Match.Status.PLAYING, rated=True, seats__player=player)
    return next((match for match in running if not is_correspondence(match.state.rules)), None)


def require_fair_play(player: Player | None) -> None:
    if engine_barred_by(player):
        raise Forbidden(
            _("The engine is closed to you until your rated match is over."), code="playing"
        )


def require_engine() -> None:
    if not engine_installed():
        raise Conflict(
            _(
                "This site has no backgammon engine. Its administrator can install the Python "
                "package bgsage, or GNU Backgammon (gnubg)."
            ),
            code="no_engine",
        )
