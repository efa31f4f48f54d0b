"""Judging the answer to a problem, in practice or in a quiz, as the analysis board would."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.evaluator import Evaluator
from analysis.presenting import Json, cube_json, plays_json, score_json
from analysis.review import ERROR, STUDY, review_cube, stakes_of, study_plays
from common.errors import Invalid
from games.engine import Position, find_play
from games.formats import Diagram

from .engine_access import engine_for

Choice = Position | str
"""The result of a play, or the name of a cube action."""


@dataclass(frozen=True)
class Solution:
    """What an answer cost, what the choice in the match cost, and the figures behind both."""

    cost: float
    match_cost: float
    figures: Json
    choice: Choice
    as_reported: bool = False
    """Whether the match's report, whose search is narrower, gave this answer as the best."""

    @property
    def costly(self) -> bool:
        return self.cost >= ERROR

    @property
    def right(self) -> bool:
        return self.as_reported or not self.costly


def judge_answer(
    player: Player, diagram: Diagram, answer: str, made: Choice | None = None
) -> Solution:
    """`made` is what was chosen in a match."""
    with engine_for(player) as engine:
        if diagram.dice:
            return _judge_play(engine, diagram, answer, None if isinstance(made, str) else made)
        return _judge_cube(engine, diagram, answer, made if isinstance(made, str) else None)


def _judge_play(
    engine: Evaluator, diagram: Diagram, answer: str, made: Position | None
) -> Solution:
    position, dice, stakes = diagram.position, diagram.dice, stakes_of(diagram)
    assert dice
    play = find_play(position, dice, answer[:100])
    review = study_plays(engine, position, dice, stakes, made, [play.result])
    assert review
    place = [each.result for each in review.candidates].index(play.result)
    cost = review.candidates[0].equity - review.candidates[place].equity
    figures = {"play": plays_json(review), "place": place, "moves": play.moves}
    figures |= {"score": score_json(stakes)}
    return Solution(round(cost, 4), review.loss, figures, play.result)


def _judge_cube(engine: Evaluator, diagram: Diagram, answer: str, made: str | None) -> Solution:
    stakes = stakes_of(diagram)
    verdict = engine.cube(diagram.position, stakes, STUDY, doubled=True)
    if answer not in (verdict.replies if diagram.doubled else ("roll", "double")):
        raise Invalid(_("Choose one of the answers offered."))
    review = review_cube(verdict, made or answer)
    figures = {"cube": cube_json(review, made), "score": score_json(stakes)}
    return Solution(round(review.loss_of(answer), 4), review.loss, figures, answer)
