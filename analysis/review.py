"""Judging every decision and roll of a game. Needs no Django.

Reviews are stored through `games.engine.codec`: add fields with defaults, and rename none.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from games.engine import Move, Position, Roll
from games.formats import NO_LIMIT, Act, Diagram, GameRecord, MatchRecord, Step

from .evaluator import CubeVerdict, Evaluator, RankedPlay, Search, Stage, Stakes
from .evaluator.verdicts import replies_to_a_double

# The second ply costs fifteen times the first, so it only settles the best play against the one
# that was made. More rivals there cost a third more, and agreed no better with eXtreme Gammon.
SEARCH: Search = (Stage(2, 0.06, 0.15), Stage(1, 0.01, 0.0, least_loss=0.025))
SHOWN_PLAYS = 5
# The analysis board's, which also has the last word on an answer in practice.
# Every play that is shown gets the full depth.
STUDY: Search = (Stage(10, inf, inf), Stage(SHOWN_PLAYS, inf, inf))
# A blunder's: the board's search, without the plays that have no real prospect of being the best.
SECOND_LOOK: Search = (Stage(10, 0.16, inf), Stage(SHOWN_PLAYS, 0.04, inf))

# The equity lost from which a decision is marked, as in eXtreme Gammon.
ERROR = 0.02
BLUNDER = 0.08

# Decisions that eXtreme Gammon leaves out of PR: every choice is alike, or the cube is obvious.
ALIKE = 0.001
PLAYS_ALIKE = 0.0001
PLAYS_COMPARED = 10
OBVIOUS = 0.2
HOPELESS = -0.9


@dataclass(frozen=True, slots=True)
class Candidate:
    moves: tuple[Move, ...]
    result: Position
    equity: float
    chances: tuple[float, ...]
    depth: int


@dataclass(frozen=True, slots=True)
class PlayReview:
    """The best plays in order, and after them the one that was made if it is not among them.

    `studied` says that the search was the analysis board's.
    """

    candidates: tuple[Candidate, ...]
    loss: float
    counted: bool
    played: int | None = None
    studied: bool = False


@dataclass(frozen=True, slots=True)
class CubeReview:
    """Equities and chances are the doubler's, also where the decision is the answer to a double."""

    no_double: float
    take: float
    chances: tuple[float, ...]
    depth: int
    best: str
    loss: float
    counted: bool
    beaver: float | None = None

    @property
    def replies(self) -> dict[str, float]:
        return replies_to_a_double(self.take, self.beaver)

    def loss_of(self, choice: str) -> float:
        double = min(self.replies.values())
        if choice in self.replies:
            return self.replies[choice] - double
        return max(double, self.no_double) - (double if choice == "double" else self.no_double)


@dataclass(frozen=True, slots=True)
class StepReview:
    """`luck` is in the mover's equity, and `stake` turns an equity into match chances or points.

    `standing` is seat 0's after the step: the chance of winning the match, or in unlimited play
    the expected lead in points.
    """

    standing: float
    stake: float
    luck: float | None = None
    play: PlayReview | None = None
    cube: CubeReview | None = None


@dataclass(frozen=True, slots=True)
class GameReview:
    """One review for each of the game's steps."""

    steps: tuple[StepReview, ...]


def stakes_at(record: MatchRecord, game: GameRecord, step: Step) -> Stakes:
    return Stakes.seen_by(
        step.seat,
        step.cube,
        record.length,
        game.score,
        crawford=game.crawford and step.cube.value == 1,
        jacoby=record.jacoby,
        beavers=record.beavers,
        cubeless=not record.cube,
    )


def stakes_of(diagram: Diagram) -> Stakes:
    return Stakes.seen_by(
        diagram.on_roll,
        diagram.cube,
        diagram.length,
        diagram.score,
        crawford=diagram.crawford,
        jacoby=diagram.jacoby,
        beavers=diagram.beavers,
        cubeless=diagram.cube.value >= diagram.cube_limit,
    )


def diagram_at(
    record: MatchRecord, game: GameRecord, step: Step, *, rolled: bool = True
) -> Diagram:
    """The position that a step was made in, or with `rolled` off, the one before its roll."""
    raccoon = step.act is Act.RACCOON and step.cube.owner != step.seat
    answering = step.act not in (Act.PLAY, Act.ROLL, Act.DOUBLE) and not raccoon
    return Diagram(
        step.position.flipped() if answering else step.position,
        on_roll=step.seat ^ answering,
        dice=step.dice if rolled else None,
        doubled=answering,
        cube=step.cube,
        length=record.length,
        score=game.score,
        crawford=game.crawford and step.cube.value == 1,
        jacoby=record.jacoby,
        beavers=record.beavers,
        cube_limit=max(NO_LIMIT, 2 * step.cube.value) if record.cube else 1,
    )


def review_match(
    record: MatchRecord, evaluator: Evaluator, after_step: Callable[[], object] = lambda: None
) -> Iterator[tuple[GameRecord, GameReview]]:
    """Each game with its review, for a match that is not stored."""
    for game in record.games:
        steps = []
        for step in review_steps(record, game, evaluator):
            steps.append(step)
            after_step()
        yield game, GameReview(tuple(steps))


def review_steps(
    record: MatchRecord, game: GameRecord, evaluator: Evaluator, search: Search = SEARCH
) -> Iterator[StepReview]:
    for before, step in zip((None, *game.steps), game.steps, strict=False):
        stakes = stakes_at(record, game, step)
        if step.dice:
            opening = before is None and step.position == record.opening
            equity, review = _turn(evaluator, search, step, step.dice, stakes, opening=opening)
        else:
            equity, review = _cube_action(evaluator, search, before, step, stakes)
        if stakes.away:
            standing = min(max(stakes.match_chance(equity), 0), 1)
            standing = 1 - standing if step.seat else standing
            stake = stakes.match_chance(1) - stakes.match_chance(0)
        else:
            points = equity * stakes.cube
            standing = game.score[0] - game.score[1] + (-points if step.seat else points)
            stake = stakes.cube
        yield replace(review, standing=round(standing, 4), stake=round(stake, 5))


def judge_play(
    evaluator: Evaluator,
    position: Position,
    dice: Roll,
    stakes: Stakes,
    result: Position | None,
    search: Search = SEARCH,
) -> PlayReview | None:
    """A report's verdict on the play that led to `result`. None if there is no legal play."""
    ranked = evaluator.plays(position, dice, stakes, search, result)
    review = review_plays(ranked, result) if ranked else None
    if review and review.loss >= BLUNDER and len(search) == len(STUDY):
        return review_plays(evaluator.plays(position, dice, stakes, SECOND_LOOK, result), result)
    return review


def study_plays(
    evaluator: Evaluator,
    position: Position,
    dice: Roll,
    stakes: Stakes,
    result: Position | None = None,
    others: Sequence[Position] = (),
) -> PlayReview | None:
    """The analysis board's verdict, also on the plays that led to `result` and to `others`."""
    ranked = evaluator.plays(position, dice, stakes, STUDY, result, others)
    ranked.sort(key=lambda each: -each.depth)
    return replace(review_plays(ranked, result, others), studied=True) if ranked else None


def review_plays(
    ranked: list[RankedPlay], result: Position | None, others: Sequence[Position] = ()
) -> PlayReview:
    """`result` is where the play that was made led, if one was. `others` are to be shown too."""
    made = next((each for each in ranked if each.play.result == result), None)
    shown = ranked[:SHOWN_PLAYS]
    shown += [each for each in ranked[SHOWN_PLAYS:] if each.play.result in (result, *others)]
    spread = ranked[0].equity - min(each.equity for each in [*ranked[:PLAYS_COMPARED], *shown])
    return PlayReview(
        tuple(
            Candidate(
                each.play.moves,
                each.play.result,
                round(each.equity, 4),
                rounded_chances(each.chances),
                each.depth,
            )
            for each in shown
        ),
        played=shown.index(made) if made else None,
        loss=round(max(ranked[0].equity - made.equity, 0), 4) if made else 0.0,
        counted=made is not None and spread >= PLAYS_ALIKE,
    )


def review_cube(verdict: CubeVerdict, choice: str) -> CubeReview:
    """`choice` is "roll" or "double", or an answer: "take", "pass" or "beaver"."""
    no_double, take = verdict.no_double, verdict.take
    if choice in ("roll", "double"):
        best = "double" if verdict.should_double else "roll"
        loss = 0.0 if choice == best else abs(verdict.double - no_double)
        trivial = (
            abs(no_double - verdict.double) < ALIKE
            or no_double - verdict.double > OBVIOUS
            or max(no_double, take) < HOPELESS
        )
        counted = not trivial or loss >= ALIKE
    else:
        best = verdict.best_reply
        loss = verdict.replies.get(choice, 2 * take) - verdict.double
        counted = abs(take - 1) >= ALIKE
    return CubeReview(
        round(no_double, 4),
        round(take, 4),
        rounded_chances(verdict.chances),
        verdict.depth,
        best,
        round(max(loss, 0), 4),
        counted,
        None if verdict.beaver is None else round(verdict.beaver, 4),
    )


def _turn(
    evaluator: Evaluator, search: Search, step: Step, dice: Roll, stakes: Stakes, *, opening: bool
) -> tuple[float, StepReview]:
    cube = None
    if stakes.may_double and not opening:
        cube = review_cube(evaluator.cube(step.position, stakes, search), "roll")
    luck = evaluator.luck(step.position, dice, stakes, opening=opening)
    play = judge_play(evaluator, step.position, dice, stakes, step.result, search)
    if play and (step.result is None or play.played is not None):
        equity = play.candidates[play.played or 0].equity
    else:
        equity = evaluator.after(step.result or step.position, stakes).equity
    return equity, StepReview(0, 0, round(luck, 4), play, cube)


def _cube_action(
    evaluator: Evaluator, search: Search, before: Step | None, step: Step, stakes: Stakes
) -> tuple[float, StepReview]:
    doubling = step.act is Act.DOUBLE
    position = step.position if doubling else step.position.flipped()
    doublers = stakes if doubling else stakes.flipped()
    if not (doublers.may_double and (doubling or (before and before.act is Act.DOUBLE))):
        # A double that broke the rules, or a raccoon: there is nothing to compare it with.
        if step.act is Act.PASS:
            return -1.0, StepReview(0, 0)
        equity = evaluator.value(position, doublers).equity
        return equity if doubling else -equity, StepReview(0, 0)
    verdict = evaluator.cube(position, doublers, search, doubled=True)
    equity = verdict.double if doubling else -verdict.replies.get(step.act, verdict.take)
    return equity, StepReview(0, 0, cube=review_cube(verdict, step.act))


def rounded_chances(chances: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(round(min(max(chance, 0.0), 1.0), 4) for chance in chances)
