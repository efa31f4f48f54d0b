"""The analysis board's questions."""

from accounts.models import Player
from analysis.evaluator import Evaluator, Stage, Stakes
from analysis.presenting import Json, cube_json, plays_json
from analysis.review import review_cube, review_plays
from games.formats import Diagram

from .asking import engine_for

# One position, with somebody waiting for it: every play that is shown gets the full depth.
SEARCH = (Stage(10, 1.0, 1.0), Stage(5, 1.0, 1.0))


def analyse_position(player: Player, diagram: Diagram) -> Json:
    """The best plays if the dice are rolled; otherwise the chances, and the cube if it is live."""
    with engine_for(player) as evaluator:
        stakes = Stakes.seen_by(
            diagram.on_roll,
            diagram.cube,
            diagram.length,
            diagram.score,
            crawford=diagram.crawford,
            jacoby=diagram.jacoby,
            beavers=diagram.beavers,
        )
        return {**_answer(evaluator, diagram, stakes), "engine": evaluator.process.name}


def _answer(evaluator: Evaluator, diagram: Diagram, stakes: Stakes) -> Json:
    answer: Json = {"plays": [], "cube": None}
    position = diagram.position
    if diagram.dice:
        ranked = evaluator.plays(position, diagram.dice, stakes, SEARCH)
        chances, equity = evaluator.after(position, stakes)
        if ranked:
            answer["plays"] = plays_json(review_plays(ranked, None))["candidates"]
            chances, equity = ranked[0].chances, ranked[0].equity
    else:
        chances, equity = evaluator.value(position, stakes, len(SEARCH))
        if stakes.may_double:
            verdict = evaluator.cube(position, stakes, SEARCH, doubled=True)
            answer["cube"] = cube_json(review_cube(verdict, "roll"), None)
            chances, equity = verdict.chances, max(verdict.no_double, verdict.double)
    return {**answer, "equity": round(equity, 4), "chances": [round(c, 4) for c in chances]}
