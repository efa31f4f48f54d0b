"""A player's own mistakes, dealt back by spaced repetition."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from fsrs import Card, Rating, Scheduler

from accounts.models import Player
from analysis.models import Mistake, ReviewedGame
from analysis.review import diagram_at
from common.errors import NotFound
from games.formats import Diagram, GameRecord, MatchRecord, Step
from games.transcripts import record_of_match

from .answers import Choice, Solution, judge_answer
from .fair_play import require_fair_play

# A problem that was missed comes round again after this long, or when the others are done.
AGAIN_AFTER = timedelta(minutes=10)
SCHEDULER = Scheduler(
    learning_steps=[AGAIN_AFTER],
    relearning_steps=[AGAIN_AFTER],
    maximum_interval=730,
    enable_fuzzing=False,
)


@dataclass(frozen=True)
class Problem:
    mistake: Mistake
    record: MatchRecord
    game: GameRecord
    step: Step

    @property
    def diagram(self) -> Diagram:
        rolled = self.mistake.kind == Mistake.Kind.PLAY
        return diagram_at(self.record, self.game, self.step, rolled=rolled)


def mistakes_of(player: Player) -> QuerySet[Mistake]:
    require_fair_play(player)
    return Mistake.objects.filter(seat__player=player)


def next_problem(mistakes: QuerySet[Mistake]) -> Mistake | None:
    """One that is due again; else the worst new one of the newest match; else the last missed."""
    return (
        mistakes.filter(tries__gt=0, due_at__lte=timezone.now()).order_by("due_at").first()
        or mistakes.filter(tries=0).order_by("-seat__played_at", "-loss").first()
        or mistakes.filter(solved=False).order_by("due_at").first()
    )


def find_problem(player: Player, mistake_id: int) -> Problem:
    mistake = mistakes_of(player).select_related("seat__match").filter(pk=mistake_id).first()
    if mistake is None:
        raise NotFound(_("That is not one of your problems."))
    record = record_of_match(mistake.seat.match)
    game = record.games[mistake.game - 1]
    return Problem(mistake, record, game, game.steps[mistake.step - 1])


def answer_problem(player: Player, problem: Problem, answer: str) -> Solution:
    """Judge an answer, and work out when the problem is next due."""
    step, mistake = problem.step, problem.mistake
    made = step.result if problem.diagram.dice else "roll" if step.dice else step.act
    solution = judge_answer(player, problem.diagram, answer, made)
    solution = replace(solution, as_reported=solution.choice == _reported_best(mistake))
    card = Card.from_dict(mistake.card) if mistake.card else Card(card_id=mistake.pk)
    rating = Rating.Good if solution.right else Rating.Again
    card, __ = SCHEDULER.review_card(card, rating, timezone.now())
    Mistake.objects.filter(pk=mistake.pk).update(
        solved=solution.right, tries=F("tries") + 1, card=card.to_dict(), due_at=card.due
    )
    mistake.refresh_from_db()
    return solution


def _reported_best(mistake: Mistake) -> Choice | None:
    """None while the match is being analysed again."""
    game = ReviewedGame.objects.filter(report=mistake.seat.match_id, number=mistake.game).first()
    if game is None:
        return None
    verdict = game.review.steps[mistake.step - 1]
    if mistake.kind == Mistake.Kind.PLAY:
        return verdict.play.candidates[0].result if verdict.play else None
    return verdict.cube.best if verdict.cube else None
