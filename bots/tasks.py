from typing import Any

from celery import shared_task

from bots import services, visiting
from common.tasks import enqueue, every
from games.models import Match


# A turn that waited this long in the queue has been queued again since.
@shared_task(expires=60)
def take_turn(match_id: str, decision: int) -> None:
    services.take_turn(match_id, decision)


@every(10)
@shared_task
def requeue_overdue_turns() -> None:
    for match_id, decision in services.overdue_turns():
        enqueue(take_turn, match_id, decision)


@every(3600)
@shared_task
def forget_old_visitors() -> None:
    visiting.forget_old_visitors()


def enqueue_turn(match: Match, **kwargs: Any) -> None:
    if (player := match.player_to_act) and player.is_bot:
        enqueue(take_turn, match.pk, match.state.decision)
