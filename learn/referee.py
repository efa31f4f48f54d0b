"""Which rule a try broke. The engine decides that it is illegal; this says so to a beginner."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import BAR, OFF, Position, Reason, Roll, RuleError, find_play, play_graph
from games.engine.notation import parse_play
from games.engine.plays import dice_to_play, shifted
from games.engine.position import HOME, Side, opposite, rearmost


class Breach(NamedTuple):
    """`rule` is a key of the rule book, or empty for text that is no play at all."""

    rule: str
    text: StrOrPromise


_NOT_HIGHEST = Breach(
    "highest-point",
    _("A die that is too large bears off only from the highest point that you hold."),
)

# The engine's own sentences are written for people who know the rules.
_BREACHES: dict[str, Breach] = {
    Reason.BACKWARDS: Breach(
        "direction", _("Checkers never move backwards. Yours go from higher numbers to lower ones.")
    ),
    Reason.WRONG_DISTANCE: Breach(
        "moving",
        _(
            "A checker moves exactly as many points as a die shows, and each die is used once. You "
            "rolled %(high)s-%(low)s."
        ),
    ),
    Reason.POINT_EMPTY: Breach(
        "moving",
        _("You have no checker on the %(point)s-point. Start from one of your light checkers."),
    ),
    Reason.BAR_EMPTY: Breach(
        "entering", _("You have no checker on the bar, so there is nothing to enter.")
    ),
    Reason.DOUBLES_UNPLAYED: Breach(
        "doubles",
        _("Doubles are played four times, and here you can make %(count)s of those moves."),
    ),
    Reason.POINT_BLOCKED: Breach(
        "blocks", _("The %(point)s-point is blocked: your opponent has two or more checkers on it.")
    ),
    Reason.WAY_BLOCKED: Breach(
        "blocks",
        _(
            "That way is blocked. A checker lands after each die, and needs an open point each "
            "time."
        ),
    ),
    Reason.MUST_MOVE: Breach(
        "both-dice", _("You cannot skip your turn. If you can move, you must.")
    ),
    Reason.DIE_UNPLAYED: Breach(
        "both-dice", _("That leaves a die unplayed. You must play both whenever there is a way.")
    ),
    Reason.SMALLER_DIE: Breach(
        "larger-die", _("Only one die can be played here, so it must be the larger.")
    ),
    Reason.MUST_ENTER: Breach(
        "entering", _("You have a checker on the bar. Nothing else may move until it has entered.")
    ),
    Reason.NOT_ALL_HOME: Breach(
        "bearing-off",
        _("You cannot bear off while any of your checkers is outside your home board."),
    ),
    Reason.NOT_HIGHEST_POINT: _NOT_HIGHEST,
    Reason.DOUBLE_AFTER_ROLL: Breach(
        "doubling", _("It is too late to double: you have already rolled.")
    ),
    Reason.DOUBLE_UNANSWERED: Breach(
        "answering", _("You have been doubled. Take or pass before anything else.")
    ),
    Reason.CUBE_NOT_YOURS: Breach(
        "owning", _("Your opponent owns the cube, so only they can double.")
    ),
    Reason.DEAD_CUBE: Breach(
        "match", _("Winning this game already wins you the match, so you cannot double.")
    ),
    Reason.CRAWFORD: Breach(
        "crawford", _("This is the Crawford game, in which nobody may double.")
    ),
}


def breach(error: RuleError) -> Breach:
    rule, text = _BREACHES.get(error.template) or Breach("", gettext(error.template))
    return Breach(rule, text % error.params)


def breach_of_play(error: RuleError, dice: Roll, text: str) -> Breach:
    """As `breach`, but telling a wrong way to bear off from any other misfit of the dice."""
    if error.template is Reason.WRONG_DISTANCE:
        start, end = parse_play(text)[-1]
        if end == OFF and start <= HOME and start < max(dice) and start not in dice:
            return _NOT_HIGHEST
    return breach(error)


def meant_by_tap(position: Position, dice: Roll, played: str, point: int) -> str:
    """The play that a learner had in mind, who tapped `point` after the moves `played`."""
    mine, left = _part_played(position, dice, played)
    held = [start for start in range(BAR, OFF, -1) if mine[start]]
    if point == OFF and held:
        return f"{played} {held[-1]}/off"
    if OFF < point < rearmost(mine) and position.theirs[opposite(point)] > 1:
        return f"{played} {held[0]}/{point}"
    tries = [f"{played} {point}/{max(point - die, OFF)}" for die in left or dice]
    # A die that could move the checker but may not needs more explaining than a blocked one.
    return min(tries, key=lambda text: _rule_broken(position, dice, text) == "blocks")


def _part_played(position: Position, dice: Roll, played: str) -> tuple[Side, list[int]]:
    """The mover's checkers and the dice left, after as much of `played` as is legal."""
    graph, node = play_graph(position, dice), 0
    mine, left = position.mine, list(dice_to_play(dice))
    for leg in parse_play(played):
        if edge := next((edge for edge in graph[node] if tuple(edge[:2]) == leg), None):
            start, end, die, __, node = edge
            mine = shifted(mine, start, end)
            left.remove(die)
    return mine, left


def _rule_broken(position: Position, dice: Roll, text: str) -> str:
    try:
        find_play(position, dice, text)
    except RuleError as error:
        return breach(error).rule
    return ""
