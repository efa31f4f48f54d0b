"""The evaluator's answers. Equities are in units of the cube, as it stands before the decision."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine import Play

from .stakes import Stakes


class Chances(NamedTuple):
    """Of one game played to its end. Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    def flipped(self) -> "Chances":
        return Chances(1 - self.win, *self[3:], *self[1:3])

    @property
    def points(self) -> float:
        """The expected result of a game for points, without the cube."""
        return 2 * self.win - 1 + sum(self[1:3]) - sum(self[3:])

    def cubeless_equity(self, stakes: Stakes) -> float:
        exactly = {
            1: self.win - self.win_gammon,
            2: self.win_gammon - self.win_backgammon,
            3: self.win_backgammon,
            -1: 1 - self.win - self.lose_gammon,
            -2: self.lose_gammon - self.lose_backgammon,
            -3: self.lose_backgammon,
        }
        return sum(chance * stakes.outcome(level) for level, chance in exactly.items())


class Value(NamedTuple):
    chances: Chances
    equity: float

    def flipped(self) -> "Value":
        return Value(self.chances.flipped(), -self.equity)


@dataclass(frozen=True, slots=True)
class RankedPlay:
    play: Play
    equity: float
    chances: Chances
    depth: int


def replies_to_a_double(take: float, beaver: float | None) -> dict[str, float]:
    """The doubler's equity after each answer."""
    return {"take": take, "pass": 1.0, **({} if beaver is None else {"beaver": beaver})}


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    """The doubler's equities. `beaver` is None where the rules have no beavers."""

    no_double: float
    take: float
    beaver: float | None
    chances: Chances
    depth: int

    @property
    def replies(self) -> dict[str, float]:
        return replies_to_a_double(self.take, self.beaver)

    @property
    def best_reply(self) -> str:
        replies = self.replies
        return min(replies, key=replies.__getitem__)

    @property
    def double(self) -> float:
        return min(self.replies.values())

    @property
    def should_double(self) -> bool:
        # Where cashing and playing on are worth the same, as in a race that is won, cash.
        return self.double > self.no_double - (1e-6 if self.take > 1 else 0)
