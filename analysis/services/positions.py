"""The analysis board's questions."""

from collections.abc import Sequence

from accounts.models import Player
from analysis.evaluator import Evaluator
from analysis.presenting import Json, cube_json, plays_json, score_json
from analysis.review import STUDY, review_cube, stakes_of, study_plays
from games.engine import Position, RuleError, find_play, play_graph
from games.formats import Diagram, read_diagram
from games.terms import refusal_for

from .engine_access import engine_for

# Plays that can be asked about at once, besides the engine's own choices.
MOST_PLAYS = 6


def read_position(text: str) -> Diagram:
    """An XGID or a GNU ID."""
    try:
        return read_diagram(text)
    except RuleError as error:
        raise refusal_for(error) from error


def results_of(diagram: Diagram, plays: Sequence[str]) -> list[Position]:
    """Where the plays lead. Raises `RuleError`."""
    dice = diagram.dice
    return [find_play(diagram.position, dice, play).result for play in plays] if dice else []


def analyse_position(
    player: Player, diagram: Diagram, played: str = "", tried: Sequence[str] = ()
) -> Json:
    """The best plays if the dice are rolled; otherwise the chances, and the cube if it is live.

    The play that is named as `played`, and those that are `tried`, are shown too, however bad.
    """
    with engine_for(player) as evaluator:
        answer = _answer(evaluator, diagram, played, tried[-MOST_PLAYS:])
        return {**answer, "engine": evaluator.process.name}


def _answer(evaluator: Evaluator, diagram: Diagram, played: str, tried: Sequence[str]) -> Json:
    answer: Json = {"plays": [], "cube": None, "tried": []}
    position, stakes = diagram.position, stakes_of(diagram)
    chances: tuple[float, ...]
    if diagram.dice:
        result = find_play(position, diagram.dice, played).result if played else None
        others = results_of(diagram, tried)
        if review := study_plays(evaluator, position, diagram.dice, stakes, result, others):
            places = [each.result for each in review.candidates]
            answer["plays"] = plays_json(review)["candidates"]
            answer["tried"] = [places.index(other) for other in others]
            answer["graph"] = {"nodes": play_graph(position, diagram.dice)}
            chances, equity = review.candidates[0].chances, review.candidates[0].equity
        else:
            chances, equity = evaluator.after(position, stakes)
    else:
        chances, equity = evaluator.value(position, stakes, len(STUDY))
        if stakes.may_double:
            verdict = evaluator.cube(position, stakes, STUDY, doubled=True)
            answer["cube"] = cube_json(review_cube(verdict, "roll"), None)
            chances, equity = verdict.chances, max(verdict.no_double, verdict.double)
    answer["score"] = score_json(stakes)
    return {**answer, "equity": round(equity, 4), "chances": [round(c, 4) for c in chances]}
