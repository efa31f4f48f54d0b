"""The kinds of position and of score into which decisions are sorted."""

from itertools import groupby

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import BAR, OFF, Position
from games.engine.position import HOME, Side, opposite, rearmost

from .evaluator import Stakes
from .evaluator.search import checkers_moved

OPENING_WITHIN = 8
BACK_GAME_DEFICIT = 50


class PositionKind(models.TextChoices):
    OPENING = "opening", _("Opening")
    MIDDLE_GAME = "middle_game", _("Middle game")
    BLITZ = "blitz", _("Blitz")
    PRIME = "prime", _("Priming game")
    HOLDING_GAME = "holding_game", _("Holding game")
    BACK_GAME = "back_game", _("Back game")
    LATE_CONTACT = "late_contact", _("Bearing off with contact")
    RACE = "race", _("Race")
    BEAR_OFF = "bear_off", _("Bear-off")


class ScoreKind(models.TextChoices):
    LEVEL = "level", pgettext_lazy("score", "Level")
    LEADING = "leading", _("Leading")
    TRAILING = "trailing", _("Trailing")
    CRAWFORD = "crawford", _("Crawford game")
    POST_CRAWFORD = "post_crawford", _("After the Crawford game")
    DOUBLE_MATCH_POINT = "double_match_point", _("Double match point")
    UNLIMITED = "unlimited", _("Unlimited play")


def kind_of_score(stakes: Stakes) -> ScoreKind:
    if stakes.away is None:
        return ScoreKind.UNLIMITED
    mine, theirs = stakes.away
    if max(mine, theirs) <= stakes.cube:
        return ScoreKind.DOUBLE_MATCH_POINT
    if 1 in stakes.away:
        return ScoreKind.CRAWFORD if stakes.crawford else ScoreKind.POST_CRAWFORD
    if mine == theirs:
        return ScoreKind.LEVEL
    return ScoreKind.LEADING if mine < theirs else ScoreKind.TRAILING


def kind_of_position(position: Position) -> PositionKind:
    """The first that fits. With contact it is the same for both: a blitz has two sides."""
    if position.is_race:
        return PositionKind.BEAR_OFF if rearmost(position.mine) <= HOME else PositionKind.RACE
    for kind, fits in (
        (PositionKind.BACK_GAME, _plays_back_game),
        (PositionKind.LATE_CONTACT, _bears_off),
        (PositionKind.BLITZ, _blitzes),
        (PositionKind.OPENING, lambda each: checkers_moved(each) <= OPENING_WITHIN),
        (PositionKind.HOLDING_GAME, _holds),
        (PositionKind.PRIME, _primes),
    ):
        if fits(position) or fits(position.flipped()):
            return kind
    return PositionKind.MIDDLE_GAME


def _points(side: Side, first: int, last: int) -> int:
    return sum(count > 1 for count in side[first : last + 1])


def _plays_back_game(position: Position) -> bool:
    mine, theirs = position.pips
    return _points(position.mine, 19, 24) > 1 and mine - theirs >= BACK_GAME_DEFICIT


def _bears_off(position: Position) -> bool:
    return bool(position.mine[OFF]) or rearmost(position.mine) <= HOME


def _blitzes(position: Position) -> bool:
    """Three home points and nine checkers at hand, against one on the bar with no anchor."""
    mine, theirs = position.mine, position.theirs
    exposed = theirs[BAR] > 0 and not _points(theirs, 19, 24)
    return exposed and _points(mine, 1, HOME) >= 3 and sum(mine[1:12]) >= 9


def _holds(position: Position) -> bool:
    """An anchor, against an opponent whose back checkers have escaped."""
    return _points(position.mine, 18, 24) > 0 and rearmost(position.theirs) <= 16


def _primes(position: Position) -> bool:
    """Four points in a row, in front of one of the opponent's checkers."""
    ahead = position.mine[opposite(rearmost(position.theirs)) + 1 : 13]
    return any(made and len(list(run)) >= 4 for made, run in groupby(n > 1 for n in ahead))
