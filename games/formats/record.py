"""A match as a list of decisions: what every reader gives, and what every writer takes.

Seat 0 is a file's left-hand player. Records are stored through `games.engine.codec`, so a field
may be added, with a default, but never renamed or removed.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from games.engine import STANDARD, VARIANTS, Cube, How, Move, Position, Roll


class Act(StrEnum):
    PLAY = "play"
    ROLL = "roll"
    """A roll that was never played, because the game ended."""
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    RACCOON = "raccoon"


@dataclass(frozen=True, slots=True)
class Step:
    """`position` and `cube` are as `seat` found them, and both positions are seen from `seat`."""

    act: Act
    seat: int
    position: Position
    cube: Cube
    dice: Roll | None = None
    moves: tuple[Move, ...] = field(default=(), compare=False)
    result: Position | None = None
    legal: bool = True

    @property
    def cube_after(self) -> Cube:
        match self.act:
            case Act.TAKE:
                return Cube(self.cube.value * 2, self.seat)
            case Act.BEAVER:
                return Cube(self.cube.value * 4, self.seat)
            case Act.RACCOON:
                return Cube(self.cube.value * 2, self.cube.owner)
        return self.cube


@dataclass(frozen=True, slots=True)
class GameRecord:
    """`score` is from before the game. `value` may run past the match's length.

    A game that was broken off has no winner.
    """

    score: tuple[int, int]
    crawford: bool
    steps: tuple[Step, ...]
    winner: int | None = None
    value: int = 0
    how: How | None = field(default=None, compare=False)

    @property
    def first_cube(self) -> int:
        """More than 1 after automatic doubles."""
        return self.steps[0].cube.value if self.steps else 1

    @property
    def cube(self) -> Cube:
        return self.steps[-1].cube_after if self.steps else Cube()


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """A `length` of 0 is unlimited play.

    `date` is an ISO date. It is empty if the file has none, or if its `written_date` could be read
    two ways.
    """

    players: tuple[str, str]
    length: int
    games: tuple[GameRecord, ...]
    cube: bool = True
    jacoby: bool = False
    beavers: bool = False
    event: str = ""
    site: str = ""
    date: str = ""
    match_id: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    written_date: str = field(default="", compare=False)
    variant: str = STANDARD.key

    @property
    def opening(self) -> Position:
        return VARIANTS[self.variant].opening

    def score_after(self, game: GameRecord) -> tuple[int, int]:
        left, right = (
            min(points + game.value * (seat == game.winner), self.length or 10**9)
            for seat, points in enumerate(game.score)
        )
        return left, right

    @property
    def score(self) -> tuple[int, int]:
        return self.score_after(self.games[-1]) if self.games else (0, 0)

    @property
    def starter(self) -> int | None:
        """Who made the first play."""
        return next((step.seat for game in self.games for step in game.steps if step.moves), None)

    @property
    def winner(self) -> int | None:
        """Who reached the length, or leads at the end of unlimited play."""
        left, right = self.score
        if left == right or max(left, right) < self.length:
            return None
        return int(right > left)

    def with_seats_swapped(self) -> "MatchRecord":
        games = tuple(
            replace(
                game,
                score=game.score[::-1],
                winner=_other(game.winner),
                steps=tuple(map(_from_other_seat, game.steps)),
            )
            for game in self.games
        )
        return replace(self, players=self.players[::-1], games=games)


def _other(seat: int | None) -> int | None:
    return None if seat is None else 1 - seat


def _from_other_seat(step: Step) -> Step:
    return replace(step, seat=1 - step.seat, cube=Cube(step.cube.value, _other(step.cube.owner)))


def high_first(dice: Roll) -> Roll:
    return max(dice), min(dice)
