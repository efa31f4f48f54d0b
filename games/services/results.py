"""The one function through which every ending passes."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db import transaction

from accounts.models import Player
from games.engine import Ending
from games.models import Match, PendingResult, Result
from games.signals import result_recorded

READERS: dict[str, Callable[[Result], bool]] = {}
"""Filled by the apps that take results in: each one's name, and which results it wants."""


@dataclass(frozen=True)
class Verdict:
    """What a result will say. `winner` is a seat."""

    winner: int | None
    ending: Ending
    score: list[int] | None
    played_at: datetime
    attested: bool
    void: bool = False
    author: Player | None = None
    reason: str = ""


def verdict_of_play(match: Match, now: datetime) -> Verdict:
    state = match.state
    return Verdict(
        state.winner, state.ending or Ending.PLAYED, list(state.score), now, attested=True
    )


def write_result(match: Match, verdict: Verdict) -> Result:
    """Add a revision to a locked match's result."""
    seat = verdict.winner
    result = Result.objects.create(
        match=match,
        revision=match.result.revision + 1 if match.result else 1,
        winner=None if seat is None else match.players[seat],
        loser=None if seat is None else match.players[1 - seat],
        score=verdict.score,
        length=match.length,
        ending=verdict.ending,
        void=verdict.void,
        rated=match.rated and seat is not None and verdict.ending is not Ending.FORFEIT,
        attested=verdict.attested,
        club_id=match.club_id,
        played_at=verdict.played_at,
        author=verdict.author,
        reason=verdict.reason,
    )
    match.result, match.review_due = result, True
    match.save(update_fields=["result", "review_due"])
    match.seats.update(played_at=verdict.played_at)
    PendingResult.objects.bulk_create(
        PendingResult(reader=reader, result=result)
        for reader, wants in READERS.items()
        if wants(result)
    )
    transaction.on_commit(partial(result_recorded.send_robust, Result, result=result))
    return result
