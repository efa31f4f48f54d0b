"""Knowing a match by its moves, whichever program wrote it down and however far it got."""

import hashlib
from dataclasses import dataclass

from .record import GameRecord, MatchRecord

# Two different matches begin with this many plays alike less than once in a million million times.
TELLING_PLAYS = 10
OPENING_PLAYS = 4

_WIDTH = 4


@dataclass(frozen=True, slots=True)
class Moves:
    """A short code for each play of each game. It does not say who sat where."""

    games: tuple[str, ...]

    @classmethod
    def of(cls, record: MatchRecord) -> "Moves":
        return cls(tuple(filter(None, map(_codes, record.games))))

    @classmethod
    def from_text(cls, text: str) -> "Moves":
        return cls(tuple(text.split()))

    def __str__(self) -> str:
        return " ".join(self.games)

    @property
    def opening(self) -> str:
        """What to look a match up by: of two copies, one's opening starts the other's."""
        return self.games[0][: OPENING_PLAYS * _WIDTH] if self.games else ""

    @property
    def may_open_further(self) -> bool:
        return 0 < len(self.opening) < OPENING_PLAYS * _WIDTH

    @property
    def shorter_openings(self) -> list[str]:
        return [self.opening[:end] for end in range(0, len(self.opening), _WIDTH)]

    def shared_with(self, other: "Moves") -> int | None:
        """How many plays both have, or None if they disagree.

        Any game may stop sooner in one: GNU Backgammon, for one, makes the forced play of a
        player who rolled and then resigned.
        """
        pairs = [sorted(pair, key=len) for pair in zip(self.games, other.games, strict=False)]
        if all(longer.startswith(shorter) for shorter, longer in pairs):
            return sum(len(shorter) for shorter, __ in pairs) // _WIDTH
        return None

    def outlasts(self, other: "Moves", last_game_over: bool) -> bool:
        """Whether a game goes on here, by more than such a play, after it has ended there."""
        return max(self._gains(other)[: len(other.games) - (not last_game_over)], default=0) > 1

    def goes_past(self, other: "Moves", last_game_over: bool) -> bool:
        """Whether this copy has all the other's plays, and more."""
        gains = self._gains(other)
        if min(gains, default=0) < -1 or len(self.games) < len(other.games):
            return False
        further = not last_game_over and bool(gains) and gains[-1] > 0
        return further or len(self.games) > len(other.games) or self.outlasts(other, last_game_over)

    def _gains(self, other: "Moves") -> list[int]:
        pairs = zip(self.games, other.games, strict=False)
        return [(len(mine) - len(theirs)) // _WIDTH for mine, theirs in pairs]


def _codes(game: GameRecord) -> str:
    return "".join(
        hashlib.sha256(f"{step.dice}{step.result.id}".encode()).hexdigest()[:_WIDTH]
        for step in game.steps
        if step.result and step.moves
    )
