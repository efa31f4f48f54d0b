"""Checking a match's dice record against its commitment."""

import re
from typing import Any

from .dice import CommittedDice


class BadDice(ValueError):
    """A record that cannot be read, or that the seeds do not bear out."""


def check_record(record: Any, commitment: str | None = None) -> int:
    """The number of rolls checked. `commitment` is the one seen before play, if it was noted."""
    needed = ("commitment", "player_seeds", "rolls", "server_seed")
    if not isinstance(record, dict) or any(name not in record for name in needed):
        raise BadDice(f"This is not a dice record, which has {', '.join(needed)}.")
    seeds, rolls, server_seed = record["player_seeds"], record["rolls"], record["server_seed"]
    if server_seed is None:
        raise BadDice("The record has no server seed. Save it again once the match is over.")
    if not (isinstance(server_seed, str) and re.fullmatch("[0-9a-fA-F]{64}", server_seed)):
        raise BadDice("The server seed is not 64 hexadecimal digits.")
    if not (isinstance(seeds, list) and len(seeds) == 2 and all(map(_is_seed, seeds))):
        raise BadDice("The record does not hold two players' seeds of letters and digits.")
    if not isinstance(rolls, list):
        raise BadDice("The rolls are not a list.")
    dice = CommittedDice(bytes.fromhex(server_seed), (seeds[0], seeds[1]))
    for promised in (record["commitment"], commitment or record["commitment"]):
        if dice.commitment != str(promised).strip().lower():
            raise BadDice("The server seed is not the one that the commitment promised.")
    for number, roll in enumerate(rolls):
        if roll != (fair := list(dice.roll(number))):
            raise BadDice(f"Roll {number} is recorded as {roll}, but the seeds give {fair}.")
    return len(rolls)


def _is_seed(seed: Any) -> bool:
    return isinstance(seed, str) and seed.isascii() and seed.isalnum()
