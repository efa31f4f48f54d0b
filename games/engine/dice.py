"""Where rolls come from."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .position import Roll

NO_SEED = "none"


class Dice(Protocol):
    def roll(self, number: int) -> Roll:
        """A match's roll by its number, from 0 and counting opening ties."""


@dataclass(frozen=True, slots=True)
class ScriptedDice:
    """Rolls known beforehand, as in a replay or a lesson."""

    rolls: Sequence[Roll]

    def roll(self, number: int) -> Roll:
        return self.rolls[number]


@dataclass(frozen=True, slots=True)
class CommittedDice:
    """Rolls fixed by a server seed, whose hash is shown first, and then a seed from each player."""

    server_seed: bytes
    player_seeds: tuple[str, str] = (NO_SEED, NO_SEED)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.server_seed).hexdigest()

    def roll(self, number: int) -> Roll:
        message = f"{self.player_seeds[0]}:{self.player_seeds[1]}:{number}"
        digest = hmac.digest(self.server_seed, message.encode(), "sha256")
        # 252 is the largest multiple of six in a byte; the rest would favour the low faces.
        faces = [byte % 6 + 1 for byte in digest if byte < 252]
        return faces[0], faces[1]
