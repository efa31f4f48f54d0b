"""Storing many matches of which only the result is known."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from common.bulk import insert_like
from games.engine import Action, Ending, Kind, Rules, ScriptedDice, apply, new_match
from games.engine.codec import encode
from games.models import LogEntry, Match, PendingResult, Result, Seat
from games.models.matches import new_id

from .results import READERS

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


def store_past_matches(club: Club, author: Player, past: Sequence[PastMatch]) -> list[str]:
    """The rows that `create_match` and `record_result` would write for each, in a few queries.

    They are rated on the club's list alone. The caller holds a transaction, and gets their ids.
    """
    now = timezone.now()
    past = [p._replace(id=p.id or new) for p, new in zip(past, _neighbouring_ids(), strict=False)]
    insert_like(
        Result(
            revision=1,
            ending=Ending.REPORTED,
            rated=True,
            attested=False,
            club=club,
            author=author,
            created_at=now,
        ),
        ["match", "winner", "loser", "score", "length", "played_at"],
        ((m.id, m.winner.pk, m.loser.pk, m.score, m.length, m.played_at) for m in past),
    )
    ids = [each.id for each in past]
    results = dict(Result.objects.filter(match__in=ids).values_list("match", "pk"))
    for length in {each.length for each in past}:
        alike, (columns, line) = [m for m in past if m.length == length], _awarded(length, now)
        match = Match(
            source=Match.Source.OVER_THE_BOARD,
            length=length,
            rated=True,
            private=club.private,
            club=club,
            status=Match.Status.FINISHED,
            sequence=1,
            created_at=now,
            updated_at=now,
            **columns,
        )
        rows = ((m.id, results[m.id], m.event_name[:200], m.time_zone) for m in alike)
        insert_like(match, ["id", "result", "event_name", "time_zone"], rows)
        insert_like(LogEntry(sequence=1, at=now, **line), ["match"], ([m.id] for m in alike))
    insert_like(
        Seat(),
        ["match", "index", "player", "played_at"],
        (
            (each.id, index, player.pk, each.played_at)
            for each in past
            for index, player in enumerate((each.winner, each.loser))
        ),
    )
    # These are all alike to a reader, so what it says of one holds for the rest.
    for first in Result.objects.select_related("match").filter(match__in=ids[:1]):
        for reader in (reader for reader, wants in READERS.items() if wants(first)):
            insert_like(PendingResult(reader=reader), ["result"], ([pk] for pk in results.values()))
    return ids


def _neighbouring_ids() -> Iterator[str]:
    """With one beginning, a lot lands on a page or two of each index, and its commit is short."""
    beginning, given = new_id()[:3], set()
    while True:
        if (new := beginning + new_id()[3:]) not in given:
            given.add(new)
            yield new


def _awarded(length: int, now: datetime) -> tuple[dict[str, Any], dict[str, Any]]:
    """The columns of a match that the first seat was awarded, and those of its line in the log."""
    rules = Rules(length=length)
    state, events = apply(new_match(rules), _AWARD, ScriptedDice([]), now.timestamp())
    return (
        {"rules": encode(rules), "stored_state": encode(state)},
        {"action": encode(_AWARD), "events": encode(events)},
    )
