"""Records and reviews as JSON, for the replay, the analysis board, practice and the API."""

from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analysis.evaluator import Owner, Stakes
from analysis.performance import Tally, grade
from analysis.review import CubeReview, GameReview, PlayReview, StepReview, diagram_at, stakes_of
from games.engine import How
from games.engine.notation import write_play
from games.formats import Act, Diagram, GameRecord, MatchRecord, Step

Json = dict[str, Any]


def diagram_json(diagram: Diagram) -> Json:
    return {
        "board": diagram.sides,
        "on_roll": diagram.on_roll,
        "dice": diagram.dice,
        "doubled": diagram.doubled,
        "cube": {"value": diagram.cube.value, "owner": diagram.cube.owner},
        "length": diagram.length,
        "score": diagram.score,
        "crawford": diagram.crawford,
        "jacoby": diagram.jacoby,
        "beavers": diagram.beavers,
        "cube_limit": diagram.cube_limit,
        "xgid": diagram.xgid,
        "gnu_id": diagram.gnu_id,
    }


@lru_cache(maxsize=256)
def score_json(stakes: Stakes) -> Json:
    """What the cube and score mean, with the player on roll first in each pair.

    `match_chances` are theirs after losing and after winning a single game. Every equity lies on
    the line through those two. A take point is null for a player who cannot be doubled.
    """
    sides = (stakes, stakes.flipped())
    ends = stakes.away and [round(stakes.match_chance(equity), 5) for equity in (-1, 1)]
    takes = [side.flipped().take_points for side in sides]
    return {
        "match_chances": ends,
        "take_points": [each and [round(point, 4) for point in each] for each in takes],
        "gammon_values": [round(side.gammon_value, 3) for side in sides],
        # A take is played on the doubled cube, where gammons may be worth more or nothing.
        "doubled_gammon_values": [
            round(replace(side, cube=2 * side.cube, owner=Owner.MINE).gammon_value, 3)
            for side in sides
            if any(takes)
        ],
    }


def note_on(diagram: Diagram) -> str:
    """What the analysis board takes otherwise than a pasted ID has it."""
    limit, value = diagram.cube_limit, diagram.cube.value
    notes = [_(diagram.note)] if diagram.note else []
    if value < limit <= 4 * value and not 0 < diagram.length <= limit:
        text = _("That ID limits the cube to %(limit)s, but the engine lets it go higher.")
        notes.append(text % {"limit": limit})
    return " ".join(notes)


def board_query(diagram: Diagram, step: Step) -> str:
    """The query that opens a step's decision on the analysis board, with the play that was made."""
    played = diagram.dice and step.legal and write_play(step.moves)
    return urlencode({"id": diagram.xgid, **({"play": played} if played else {})})


def games_json(record: MatchRecord, reviews: list[GameReview]) -> list[Json]:
    """Every step of every game, with its review if the match has been analysed."""
    return [
        {
            "score": game.score,
            "crawford": game.crawford,
            "result": result_text(record, game),
            "end": _last_board(record, game),
            "standing": _final_standing(record, game),
            "steps": [
                _step(record, game, step, reviews[number].steps[index] if reviews else None)
                for index, step in enumerate(game.steps)
            ],
        }
        for number, game in enumerate(record.games)
    ]


def _step(record: MatchRecord, game: GameRecord, step: Step, review: StepReview | None) -> Json:
    diagram = diagram_at(record, game, step)
    shown: Json = {
        "seat": step.seat,
        "act": step.act,
        "text": step_text(step),
        "moves": step.moves,
        "legal": step.legal,
        "position": diagram_json(diagram),
        "board_query": board_query(diagram, step),
    }
    if review and review.cube and step.dice and grade(review.cube.loss):
        shown["missed_double_query"] = board_query(replace(diagram, dice=None), step)
    if review:
        shown |= {
            "standing": review.standing,
            "luck": review.luck,
            "score": score_json(stakes_of(diagram)),
            "play": review.play and plays_json(review.play),
            "cube": review.cube and cube_json(review.cube, "roll" if step.dice else step.act),
        }
    return shown


def step_text(step: Step) -> str:
    return {
        Act.PLAY: write_play(step.moves) or _("No play"),
        Act.ROLL: _("Not played"),
        Act.DOUBLE: _("Doubles to %(value)s") % {"value": step.cube.value * 2},
        Act.TAKE: _("Takes"),
        Act.PASS: _("Passes"),
        Act.BEAVER: _("Beavers"),
        Act.RACCOON: _("Raccoons"),
    }[step.act]


def _last_board(record: MatchRecord, game: GameRecord) -> Json:
    last = game.steps[-1] if game.steps else None
    position = (last.result or last.position) if last else record.opening
    sides = Diagram(position, last.seat if last else 0).sides
    return {"board": sides, "cube": {"value": game.cube.value, "owner": game.cube.owner}}


def _final_standing(record: MatchRecord, game: GameRecord) -> float | None:
    """Seat 0's, where the result settles it: a resignation need not follow from the board."""
    left, right = record.score_after(game)
    if not record.length:
        return left - right
    return float(left > right) if record.length in (left, right) else None


def result_text(record: MatchRecord, game: GameRecord) -> str:
    if game.winner is None:
        return _("The game was not finished.")
    name = record.players[game.winner] or _("Unknown")
    if game.how is How.CONCEDED:
        return _("%(name)s is given the game.") % {"name": name}
    won = ngettext("%(name)s wins %(count)s point.", "%(name)s wins %(count)s points.", game.value)
    return won % {"name": name, "count": game.value}


def plays_json(review: PlayReview) -> Json:
    best = review.candidates[0].equity
    return {
        "loss": review.loss,
        "grade": grade(review.loss),
        "candidates": [
            {
                "text": write_play(each.moves),
                "moves": each.moves,
                "equity": each.equity,
                "loss": round(best - each.equity, 4),
                "chances": each.chances,
                "depth": each.depth,
                "played": index == review.played,
            }
            for index, each in enumerate(review.candidates)
        ],
    }


def cube_json(review: CubeReview, choice: str | None) -> Json:
    """`choice` is what the player did, if anybody did anything."""
    replies = review.replies
    reply = min(replies, key=replies.__getitem__)
    doubling = review.best == "double" or (
        review.best != "roll" and replies[reply] > review.no_double
    )
    labels = {"take": _("Double, take"), "pass": _("Double, pass"), "beaver": _("Double, beaver")}
    if doubling:
        verdict = labels[reply]
    else:
        verdict = _("Too good to double") if review.no_double > 1 else _("No double")
    options = [("roll", _("No double"), review.no_double)]
    options += [(key, labels[key], equity) for key, equity in replies.items()]
    best = review.best if review.best != "double" else reply
    played = reply if choice == "double" else choice
    return {
        "verdict": verdict,
        "loss": review.loss if choice else 0,
        "grade": grade(review.loss) if choice else "",
        "chances": review.chances,
        "depth": review.depth,
        "options": [
            {"text": text, "equity": equity, "best": key == best, "played": key == played}
            for key, text, equity in options
        ],
    }


def tallies_json(tallies: list[Tally]) -> Json:
    """Each figure as a pair, in seat order. A PR is null where no decision counted."""
    figures = ("pr", "checker_pr", "cube_pr", "decisions", "errors", "blunders", "luck")
    return {name: [_rounded(getattr(tally, name)) for tally in tallies] for name in figures}


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 3)
