"""What a game is being played for, and the arithmetic of match equity."""

from dataclasses import dataclass, replace
from enum import IntEnum

from gvformat.met import score_mwc

from games.engine import Cube, RuleError, State
from games.engine.errors import gettext_noop as _

LONGEST_MATCH = 25


class ImpossiblePosition(RuleError):
    """The position, dice, cube or score cannot come about in a game."""


class Owner(IntEnum):
    CENTRE = 0
    MINE = 1
    THEIRS = -1


@dataclass(frozen=True, slots=True)
class Stakes:
    """The cube and the score, seen by one player. `away` is None in unlimited play."""

    cube: int = 1
    owner: Owner = Owner.CENTRE
    away: tuple[int, int] | None = None
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    cubeless: bool = False

    def __post_init__(self) -> None:
        if self.cube < 1 or self.cube & (self.cube - 1):
            raise ImpossiblePosition(_("The cube cannot show %(value)s."), value=self.cube)
        if self.away and not all(1 <= points <= LONGEST_MATCH for points in self.away):
            raise ImpossiblePosition(
                _("Each player must need from 1 to 25 points to win the match.")
            )
        if self.crawford and not (self.away and 1 in self.away):
            raise ImpossiblePosition(_("In a Crawford game one player needs a single point."))
        if self.crawford and self.cube > 1:
            raise ImpossiblePosition(_("The cube cannot be turned in the Crawford game."))

    @classmethod
    def seen_by(
        cls,
        seat: int,
        cube: Cube,
        length: int,
        score: tuple[int, int],
        *,
        crawford: bool = False,
        jacoby: bool = False,
        beavers: bool = False,
        cubeless: bool = False,
    ) -> "Stakes":
        owner = {None: Owner.CENTRE, seat: Owner.MINE}.get(cube.owner, Owner.THEIRS)
        away = (length - score[seat], length - score[1 - seat]) if length else None
        return cls(cube.value, owner, away, crawford, jacoby, beavers, cubeless)

    @classmethod
    def in_play(cls, state: State) -> "Stakes":
        """As the player on roll in a match sees them."""
        game, rules = state.game, state.rules
        return cls.seen_by(
            game.on_roll,
            game.cube,
            rules.length,
            state.score,
            crawford=game.crawford,
            jacoby=rules.jacoby,
            beavers=rules.beavers,
            cubeless=not rules.cube,
        )

    def flipped(self) -> "Stakes":
        """The same, seen by the opponent."""
        away = (self.away[1], self.away[0]) if self.away else None
        return replace(self, owner=Owner(-self.owner), away=away)

    def taken(self) -> "Stakes":
        """After we double and the opponent takes."""
        return replace(self, cube=self.cube * 2, owner=Owner.THEIRS)

    @property
    def may_double(self) -> bool:
        if self.cubeless or self.crawford or self.owner is Owner.THEIRS:
            return False
        return self.away is None or self.away[0] > self.cube

    @property
    def gammons_count(self) -> bool:
        """False while the Jacoby rule holds."""
        return not (self.jacoby and self.owner is Owner.CENTRE and self.away is None)

    @property
    def terms(self) -> dict[str, object]:
        """As the engine's process is told them."""
        return {
            # Every larger cube plays alike: it decides the match, or only scales the points.
            "cube": min(self.cube, 32),
            "owner": self.owner,
            "away": self.away or (0, 0),
            "crawford": self.crawford,
            "jacoby": not self.gammons_count and not self.cubeless,
            "cubeless": self.cubeless,
        }

    def outcome(self, level: int) -> float:
        """The equity of winning a single game (1), gammon (2) or backgammon (3), or losing (-)."""
        if not self.gammons_count:
            level = 1 if level > 0 else -1
        return self.equity_of(self._chance_after(level)) if self.away else float(level)

    def match_chance(self, equity: float) -> float:
        """An equity as the chance of winning the match."""
        win, lose = self._chance_after(1), self._chance_after(-1)
        return lose + (win - lose) * (equity + 1) / 2

    def equity_of(self, match_chance: float) -> float:
        win, lose = self._chance_after(1), self._chance_after(-1)
        return 2 * (match_chance - lose) / (win - lose) - 1

    @property
    def take_points(self) -> tuple[float, float] | None:
        """The wins that the opponent needs to take our double, if no gammons are at stake.

        First with the cube dead, and then with a perfect redouble. None if we cannot double.
        """
        if not self.may_double:
            return None
        if not self.away:
            return 0.25, 0.2
        theirs = self.taken().flipped()
        passing, lose = self.flipped()._chance_after(-1), theirs._chance_after(-1)
        dead = (passing - lose) / (theirs._chance_after(1) - lose)
        return dead, dead * (1 - (theirs.take_points or (0, 0))[1])

    @property
    def gammon_value(self) -> float:
        """How many wins one more gammon of ours is worth, with the cube as it stands."""
        return (self.outcome(2) - 1) / 2

    @property
    def opening_equity(self) -> float:
        """Our equity before the opening roll, which is not zero at an uneven score."""
        return self.equity_of(score_mwc(*self.away, self.crawford)) if self.away else 0.0

    def _chance_after(self, level: int) -> float:
        assert self.away, "Unlimited play has no match to win."
        mine = self.away[0] - max(level, 0) * self.cube
        theirs = self.away[1] - max(-level, 0) * self.cube
        if mine <= 0 or theirs <= 0:
            return float(mine <= 0)
        return float(score_mwc(mine, theirs, is_crawford=1 not in self.away))
