"""Each match's dice, from a key that the database never holds."""

import hmac
from functools import lru_cache
from typing import Any

from django.conf import settings

from games.engine import CommittedDice, EventKind, Roll
from games.engine.dice import NO_SEED
from games.models import Match

_DEALS = (EventKind.OPENING_TIE, EventKind.ROLLED)


def dice_of(match: Match) -> CommittedDice:
    first, second = match.player_seeds or (NO_SEED, NO_SEED)
    return CommittedDice(_server_seed(settings.DICE_KEY, match.id), (first, second))


@lru_cache(maxsize=4096)
def _server_seed(key: str, match_id: str) -> bytes:
    return hmac.digest(key.encode(), f"match:{match_id}".encode(), "sha256")


def deals_of(match: Match) -> list[dict[str, Any]]:
    """The logged events that dealt a roll, in order."""
    logged = match.log.values_list("events", flat=True)
    return [event for events in logged for event in events if event["kind"] in _DEALS]


def rolls_of(match: Match) -> list[Roll]:
    return [(event["dice"][0], event["dice"][1]) for event in deals_of(match)]


def dice_record(match: Match) -> dict[str, Any]:
    """What anybody needs to check a match's dice."""
    return {
        "match": match.id,
        "commitment": match.commitment,
        "player_seeds": match.player_seeds,
        "rolls": rolls_of(match),
        "server_seed": match.server_seed or None,
    }
