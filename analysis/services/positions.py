"""The analysis board's questions."""

from accounts.models import Player
from analysis.evaluator import Evaluator
from analysis.presenting import Json, cube_json, plays_json
from analysis.review import STUDY, review_cube, stakes_of, study_plays
from games.engine import find_play
from games.formats import Diagram

from .engine_access import engine_for


def analyse_position(player: Player, diagram: Diagram, played: str = "") -> Json:
    """The best plays if the dice are rolled; otherwise the chances, and the cube if it is live.

    The play that is named as `played` is shown too, however bad.
    """
    with engine_for(player) as evaluator:
        return {**_answer(evaluator, diagram, played), "engine": evaluator.process.name}


def _answer(evaluator: Evaluator, diagram: Diagram, played: str) -> Json:
    answer: Json = {"plays": [], "cube": None}
    position, stakes = diagram.position, stakes_of(diagram)
    chances: tuple[float, ...]
    if diagram.dice:
        result = find_play(position, diagram.dice, played).result if played else None
        if review := study_plays(evaluator, position, diagram.dice, stakes, result):
            answer["plays"] = plays_json(review)["candidates"]
            chances, equity = review.candidates[0].chances, review.candidates[0].equity
        else:
            chances, equity = evaluator.after(position, stakes)
    else:
        chances, equity = evaluator.value(position, stakes, len(STUDY))
        if stakes.may_double:
            verdict = evaluator.cube(position, stakes, STUDY, doubled=True)
            answer["cube"] = cube_json(review_cube(verdict, "roll"), None)
            chances, equity = verdict.chances, max(verdict.no_double, verdict.double)
    return {**answer, "equity": round(equity, 4), "chances": [round(c, 4) for c in chances]}
