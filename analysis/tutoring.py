"""What the tutor says about a decision in a match that is being played."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from analysis.evaluator import CubeVerdict, Evaluator, Stakes
from analysis.review import BLUNDER, SEARCH, judge_play, review_cube
from games.engine import Kind, Move, Phase, Roll, State, find_play
from games.engine.notation import write_play


@dataclass(frozen=True)
class Advice:
    """`best` names the best choice, and `moves` are its steps if it is a play."""

    best: str
    reason: str
    blunder: bool
    moves: tuple[Move, ...] = ()


def advise(evaluator: Evaluator, state: State, choice: Kind | None, play: str) -> Advice:
    """On the decision at hand, and on the `choice` if one is made. It searches as reports do."""
    stakes = Stakes.in_play(state)
    if state.game.dice:
        return _on_play(evaluator, state, state.game.dice, stakes, play if choice else None)
    if not stakes.may_double:
        return Advice(_("Roll"), _("Doubling can gain you nothing here."), blunder=False)
    doubled = state.phase is Phase.DOUBLED
    verdict = evaluator.cube(state.game.position, stakes, SEARCH, doubled=doubled)
    review = review_cube(verdict, choice or (Kind.TAKE if doubled else Kind.ROLL))
    best, reason = _cube_words(review.best, verdict)
    wins = _percent(1 - verdict.chances.win if doubled else verdict.chances.win)
    chances = _("You win about %(wins)s games in 100.") % {"wins": wins}
    return Advice(best, f"{chances} {reason}", choice is not None and review.loss >= BLUNDER)


def _on_play(
    evaluator: Evaluator, state: State, dice: Roll, stakes: Stakes, play: str | None
) -> Advice:
    position = state.game.position
    result = None if play is None else find_play(position, dice, play).result
    review = judge_play(evaluator, position, dice, stakes, result)
    assert review, "A player with no legal play is asked for none."
    best, made = review.candidates[0], review.candidates[review.played or 0]
    wins = {"best": _percent(best.chances[0]), "yours": _percent(made.chances[0])}
    if made is best:
        reason = _("It wins about %(best)s games in 100.") % wins
    elif wins["best"] > wins["yours"]:
        reason = _("It wins about %(best)s games in 100, and your play %(yours)s.") % wins
    else:
        reason = _("It wins no more games than your play, but it wins more points.")
    return Advice(write_play(best.moves), reason, review.loss >= BLUNDER, best.moves)


def _cube_words(best: str, verdict: CubeVerdict) -> tuple[str, str]:
    if best == Kind.ROLL and verdict.no_double > 1:
        return _("Roll"), _("Play on for a gammon.")
    return {
        "roll": (_("Roll"), _("It is too soon to double.")),
        "double": (_("Double"), _("That is enough here.")),
        "take": (_("Take"), _("Passing costs more.")),
        "pass": (_("Pass"), _("Playing on costs more.")),
        "beaver": (_("Beaver"), _("The double was a mistake.")),
    }[best]


def _percent(chance: float) -> int:
    return round(100 * min(max(chance, 0), 1))
