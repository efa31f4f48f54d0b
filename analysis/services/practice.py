"""A player's own blunders, dealt back until they get them right."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.models import Mistake, ReviewedGame
from analysis.review import (
    ERROR,
    STUDY,
    CubeReview,
    PlayReview,
    StepReview,
    diagram_at,
    review_cube,
    stakes_of,
    study_plays,
)
from common.errors import Invalid, NotFound
from games.engine import Move, RuleError, find_play
from games.formats import Diagram, GameRecord, MatchRecord, Step
from games.terms import refusal_for
from games.transcripts import record_of_match

from .engine_access import engine_for
from .fair_play import require_fair_play

# A problem that was missed comes round again after this long, or when the others are done.
AGAIN_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class Problem:
    mistake: Mistake
    record: MatchRecord
    game: GameRecord
    step: Step
    review: StepReview

    @property
    def diagram(self) -> Diagram:
        rolled = self.mistake.kind == Mistake.Kind.PLAY
        return diagram_at(self.record, self.game, self.step, rolled=rolled)


@dataclass(frozen=True)
class Solution:
    """What an answer cost, and the figures behind that. `place` is its row among the plays."""

    cost: float
    play: PlayReview | None = None
    place: int | None = None
    moves: tuple[Move, ...] = ()
    cube: CubeReview | None = None

    @property
    def right(self) -> bool:
        return self.cost < ERROR


def mistakes_of(player: Player) -> QuerySet[Mistake]:
    return Mistake.objects.filter(seat__player=player)


def next_problem(player: Player) -> Mistake | None:
    """One that was missed a while ago; else the worst of the newest match; else the last missed."""
    unsolved = mistakes_of(player).filter(solved=False)
    return (
        unsolved.filter(tries__gt=0, due_at__lte=timezone.now()).order_by("due_at").first()
        or unsolved.filter(tries=0).order_by("-seat__played_at", "-loss").first()
        or unsolved.order_by("due_at").first()
    )


def find_problem(player: Player, mistake_id: int) -> Problem:
    require_fair_play(player)
    mistake = mistakes_of(player).select_related("seat__match").filter(pk=mistake_id).first()
    if mistake is None:
        raise NotFound(_("That is not one of your problems."))
    record = record_of_match(mistake.seat.match)
    game = record.games[mistake.game - 1]
    review = ReviewedGame.objects.get(report=mistake.seat.match_id, number=mistake.game).review
    return Problem(
        mistake, record, game, game.steps[mistake.step - 1], review.steps[mistake.step - 1]
    )


def answer_problem(player: Player, problem: Problem, answer: str) -> Solution:
    """Judge an answer as the analysis board would. The report's figures serve if they are those."""
    solve = _solve_play if problem.mistake.kind == Mistake.Kind.PLAY else _solve_cube
    solution = solve(player, problem, answer)
    Mistake.objects.filter(pk=problem.mistake.pk).update(
        solved=solution.right, tries=F("tries") + 1, due_at=timezone.now() + AGAIN_AFTER
    )
    return solution


def _solve_play(player: Player, problem: Problem, answer: str) -> Solution:
    step, review = problem.step, problem.review.play
    assert step.dice and review
    try:
        play = find_play(step.position, step.dice, answer)
    except RuleError as error:
        raise refusal_for(error) from error
    if not review.studied or all(each.result != play.result for each in review.candidates):
        stakes = stakes_of(problem.diagram)
        with engine_for(player) as engine:
            review = study_plays(
                engine, step.position, step.dice, stakes, step.result, [play.result]
            )
        assert review
    place = [each.result for each in review.candidates].index(play.result)
    cost = review.candidates[0].equity - review.candidates[place].equity
    return Solution(round(cost, 4), review, place, play.moves)


def _solve_cube(player: Player, problem: Problem, answer: str) -> Solution:
    review, diagram = problem.review.cube, problem.diagram
    assert review
    if answer not in (review.replies if diagram.doubled else ("roll", "double")):
        raise Invalid(_("Choose one of the answers offered."))
    if review.depth < len(STUDY):
        with engine_for(player) as engine:
            verdict = engine.cube(diagram.position, stakes_of(diagram), STUDY, doubled=True)
        review = review_cube(verdict, "roll" if problem.step.dice else problem.step.act)
    return Solution(round(review.loss_of(answer), 4), cube=review)
