"""Deep searches and rollouts: who may ask for how much, and whose turn it is."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis import deepening
from analysis.deepening import Level
from analysis.evaluator import Evaluator, engine_installed, rollout_evaluator
from analysis.evaluator.rollouts import BATCH, is_solvable
from analysis.models import Evaluation
from analysis.review import stakes_of
from common.errors import Conflict, Invalid, NotFound, TooMany
from games.formats import Diagram
from games.formats.packing import pack

from .engine_access import engine_for
from .fair_play import require_fair_play
from .positions import results_of

logger = logging.getLogger(__name__)

USUAL_TRIALS = 360
MOST_TRIALS = 5184
MOST_OPEN = 3
GAMES_A_DAY = 50_000
EVALUATION_LIMITS = {
    "choices": (144, USUAL_TRIALS, 1296, MOST_TRIALS),
    "trials": USUAL_TRIALS,
    "open": MOST_OPEN,
    "games": GAMES_A_DAY,
}
MOST_KEPT = 1000
MOST_FAILURES = 3
# If a worker dies, its evaluation is free again after this long. Should two workers ever do the
# same step, only the first stores it.
HOLD = timedelta(seconds=15)
DAY = timedelta(days=1)

_open = Evaluation.objects.filter(status__in=Evaluation.OPEN)


def request_evaluation(
    player: Player,
    position: Diagram,
    level: Level,
    trials: int = USUAL_TRIALS,
    plays: Sequence[str] = (),
) -> Evaluation:
    """Make the standard search at once, and queue whatever is to follow it."""
    with engine_for(player) as evaluator:
        inquiry = deepening.begin(evaluator, position, level, trials, results_of(position, plays))
        if level is Level.ROLLOUT:
            _require_rollable(evaluator, position)
        engine = evaluator.process.name
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if not inquiry.is_done:
            _require_allowance(player, inquiry.games)
        _forget_oldest(player)
        return player.evaluations.create(
            position=position.xgid,
            packed=pack(inquiry),
            status=Evaluation.Status.DONE if inquiry.is_done else Evaluation.Status.QUEUED,
            games=inquiry.games,
            engine=engine,
        )


def _require_rollable(evaluator: Evaluator, diagram: Diagram) -> None:
    decides = diagram.dice or stakes_of(diagram).may_double or is_solvable(diagram.position)
    if not decides and evaluator.process.name == "GNU Backgammon":
        raise Invalid(_("GNU Backgammon rolls out only a play or a cube decision."))


def _require_allowance(player: Player, games: int) -> None:
    if _open.filter(owner=player).count() >= MOST_OPEN:
        text = _("You have %(count)s evaluations under way. Wait for one, or cancel it.")
        raise TooMany(text % {"count": MOST_OPEN}, retry_after=30)
    today = player.evaluations.filter(created_at__gt=timezone.now() - DAY)
    left = GAMES_A_DAY - (today.aggregate(games=Sum("games"))["games"] or 0)
    if games > left:
        text = _("That is %(games)s games, and you have %(left)s left of %(most)s a day.")
        raise TooMany(text % {"games": games, "left": left, "most": GAMES_A_DAY}, retry_after=3600)


def _forget_oldest(player: Player) -> None:
    """Today's rollouts stay, since they are the count of the allowance."""
    if beyond := player.evaluations.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:][:1]:
        old = player.evaluations.filter(pk__lte=beyond[0]).exclude(status__in=Evaluation.OPEN)
        old.exclude(games__gt=0, created_at__gt=timezone.now() - DAY).delete()


def evaluations_of(player: Player) -> QuerySet[Evaluation]:
    require_fair_play(player)
    return player.evaluations.order_by("-pk")


def find_evaluation(player: Player, evaluation_id: int) -> Evaluation:
    if evaluation := evaluations_of(player).filter(pk=evaluation_id).first():
        return evaluation
    raise NotFound(_("That is not one of your evaluations."))


def cancel_evaluation(player: Player, evaluation_id: int) -> Evaluation:
    """Its figures so far are kept, and the games that were not played are given back."""
    evaluation = find_evaluation(player, evaluation_id)
    played = min(BATCH * evaluation.steps, evaluation.games)
    _open.filter(pk=evaluation.pk).update(status=Evaluation.Status.CANCELLED, games=played)
    evaluation = find_evaluation(player, evaluation_id)
    if evaluation.status != Evaluation.Status.CANCELLED:
        raise Conflict(_("That evaluation has already ended."), code="over")
    return evaluation


def waiting_evaluations() -> int:
    return _open.count()


def advance_next_evaluation() -> bool:
    """Do one step for whoever has waited longest. False if there is nothing to do."""
    if not engine_installed():
        return False
    evaluator, evaluation = rollout_evaluator(), _take_next()
    if evaluation is None:
        evaluator.process.close()  # An idle site need not keep a third engine in memory.
        return False
    unchanged = _open.filter(pk=evaluation.pk, steps=evaluation.steps)
    try:
        inquiry = deepening.advance(evaluator, evaluation.diagram, evaluation.inquiry)
    except Exception:
        logger.exception("Could not go on with evaluation %s.", evaluation.pk)
        unchanged.update(failures=F("failures") + 1, held_until=timezone.now() + HOLD)
        unchanged.filter(failures__gte=MOST_FAILURES).update(status=Evaluation.Status.FAILED)
        return True
    unchanged.update(
        packed=pack(inquiry),
        steps=evaluation.steps + 1,
        status=Evaluation.Status.DONE if inquiry.is_done else Evaluation.Status.RUNNING,
        held_until=timezone.now(),
    )
    return True


def _take_next() -> Evaluation | None:
    """People take turns, and each one's searches go before their rollouts, oldest first."""
    now = timezone.now()
    by_owner: dict[int, list[Evaluation]] = {}
    for each in _open.defer("packed"):
        by_owner.setdefault(each.owner_id, []).append(each)
    for own in sorted(by_owner.values(), key=lambda own: max(each.held_until for each in own)):
        first = min(own, key=lambda each: (each.games > 0, each.pk))
        free = _open.filter(pk=first.pk, held_until__lte=now)
        if free.update(status=Evaluation.Status.RUNNING, held_until=now + HOLD):
            return Evaluation.objects.filter(pk=first.pk).first()
    return None
