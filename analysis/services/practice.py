"""A player's own blunders, dealt back until they get them right."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis.models import Mistake, ReviewedGame
from analysis.performance import ERROR
from analysis.review import CubeReview, PlayReview, StepReview
from common.errors import Invalid, NotFound
from games.engine import RuleError, find_play
from games.formats import GameRecord, MatchRecord, Step
from games.imports.records import record_of_match
from games.terms import refusal_for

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


def answer_problem(problem: Problem, answer: str) -> bool:
    """Whether the answer is right, which is to say within an error's size of the best."""
    if problem.mistake.kind == Mistake.Kind.PLAY:
        assert problem.review.play
        right = _is_good_play(problem.step, problem.review.play, answer)
    else:
        assert problem.review.cube
        right = _is_good_cube_action(problem.mistake, problem.review.cube, answer)
    Mistake.objects.filter(pk=problem.mistake.pk).update(
        solved=right, tries=F("tries") + 1, due_at=timezone.now() + AGAIN_AFTER
    )
    return right


def _is_good_play(step: Step, review: PlayReview, answer: str) -> bool:
    assert step.dice
    try:
        result = find_play(step.position, step.dice, answer).result
    except RuleError as error:
        raise refusal_for(error) from error
    best = review.candidates[0].equity
    return any(each.result == result and best - each.equity < ERROR for each in review.candidates)


def _is_good_cube_action(mistake: Mistake, review: CubeReview, answer: str) -> bool:
    choices = ["roll", "double"] if mistake.kind == Mistake.Kind.DOUBLE else list(review.replies)
    if answer not in choices:
        raise Invalid(_("Choose one of the answers offered."))
    if mistake.kind == Mistake.Kind.DOUBLE:
        return answer == review.best
    return review.replies[answer] - review.replies[review.best] < ERROR
