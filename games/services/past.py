"""Storing many matches of which only the result is known."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.engine import Action, Ending, Kind, Rules, ScriptedDice, apply, new_match
from games.engine.codec import encode
from games.models import LogEntry, Match, Result, Seat
from games.models.matches import new_id

from .results import hand_to_readers

_AWARD = Action(Kind.AWARD, 0, ending=Ending.REPORTED)


class PastMatch(NamedTuple):
    winner: Player
    loser: Player
    length: int
    played_at: datetime
    event_name: str = ""
    score: Sequence[int] | None = None
    """The winner's points first."""
    time_zone: str = "UTC"
    id: str = ""
    """For the match, if it has been given one already."""


def store_past_matches(club: Club, author: Player, past: Sequence[PastMatch]) -> list[Match]:
    """The rows that `create_match` and `record_result` would write for each, in a few queries.

    They are rated on the club's list alone. The caller holds a transaction.
    """
    now = timezone.now()
    awarded = {length: _awarded(length, now) for length in {each.length for each in past}}
    matches = [
        Match(
            id=each.id or new_id(),
            source=Match.Source.OVER_THE_BOARD,
            length=each.length,
            rated=True,
            private=club.private,
            club=club,
            event_name=each.event_name[:200],
            time_zone=each.time_zone,
            status=Match.Status.FINISHED,
            sequence=1,
            created_at=now,
            updated_at=now,
            **awarded[each.length][0],
        )
        for each in past
    ]
    results = Result.objects.bulk_create(
        Result(
            match=match,
            revision=1,
            winner_id=each.winner.pk,
            loser_id=each.loser.pk,
            score=each.score and list(each.score),
            length=each.length,
            ending=Ending.REPORTED,
            rated=True,
            attested=False,
            club_id=club.pk,
            played_at=each.played_at,
            author_id=author.pk,
            created_at=now,
        )
        for match, each in zip(matches, past, strict=True)
    )
    for match, result in zip(matches, results, strict=True):
        match.result_id = result.pk
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match_id=match.pk, index=index, player_id=player.pk, played_at=each.played_at)
        for match, each in zip(matches, past, strict=True)
        for index, player in enumerate((each.winner, each.loser))
    )
    LogEntry.objects.bulk_create(
        LogEntry(match_id=match.pk, sequence=1, at=now, **awarded[match.length][1])
        for match in matches
    )
    hand_to_readers(results)
    return matches


def _awarded(length: int, now: datetime) -> tuple[dict[str, Any], dict[str, Any]]:
    """The columns of a match that the first seat was awarded, and those of its line in the log."""
    rules = Rules(length=length)
    state, events = apply(new_match(rules), _AWARD, ScriptedDice([]), now.timestamp())
    return (
        {"rules": encode(rules), "stored_state": encode(state)},
        {"action": encode(_AWARD), "events": encode(events)},
    )
