"""Signal receivers. They only speed things up: beat and a reload do the same work."""

from functools import lru_cache
from typing import Any

from common import live
from common.tasks import enqueue
from games.models import Match, Result
from tournaments import tasks
from tournaments.models import Tournament
from tournaments.presenting.cards import shown_of


def pull(result: Result, **kwargs: Any) -> None:
    if result.club_id and result.author_id is None:
        enqueue(tasks.pull_results)


def show_progress(match: Match, **kwargs: Any) -> None:
    if match.club_id and match.status == Match.Status.CANCELLED:
        enqueue(tasks.pull_results)
    elif match.club_id and not match.is_over:
        _publish_once(match.pk, shown_of(match))


@lru_cache(maxsize=4096)
def _publish_once(match_id: str, shown: object) -> None:
    """Most moves change nothing that an event's pages show; the cache lets those cost no query."""
    for tournament in Tournament.objects.filter(pairings__legs__match=match_id).only("id"):
        live.publish_change(tournament.topic)
