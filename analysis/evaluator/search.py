"""The evaluator: a staged search that looks deeper only where the answer is still in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from operator import sub

from games.engine import BAR, OFF, VARIANTS, Play, Position, Roll, legal_plays, level_of_win
from games.engine.errors import gettext_noop as _
from games.engine.position import CHECKERS

from .process import EngineProcess
from .stakes import ImpossiblePosition, Stakes
from .verdicts import Chances, CubeVerdict, RankedPlay, Value


@dataclass(frozen=True, slots=True)
class Stage:
    """What is searched one ply deeper than the stage before."""

    plays: int
    """At most this many plays..."""
    play_margin: float
    """...that are within this much equity of the best."""
    cube_margin: float
    """A double that is right, or wrong by less than this."""
    least_loss: float = 0.0
    """No play at all, if the one that was made is so far less than this behind the best."""


Search = tuple[Stage, ...]
Origin = tuple[Position, Roll]

GLANCE: Search = ()
THOROUGH: Search = (Stage(8, 0.16, 0.2), Stage(4, 0.04, 0.08))

# A position is common while no more checkers than this have left their starting points.
COMMON_WITHIN = 6
# A double that is wrong by this much at a glance is seldom right one ply deeper.
FAR_FROM_DOUBLING = 0.15

# Luck, the verdict and a second look each start from the same plays.
_legal_plays = lru_cache(maxsize=4)(legal_plays)


class Evaluator:
    """Positions and stakes are seen by the player on roll, and so are the answers."""

    def __init__(self, process: EngineProcess):
        self.process = process
        # Cube and luck ask the same questions of a position.
        self._recent = lru_cache(maxsize=512)(self._ask_engine)
        # Every game opens alike. These answers are kept apart, so that no match pushes them out.
        self._common = lru_cache(maxsize=8192)(self._ask_engine)

    def value(
        self, position: Position, stakes: Stakes, depth: int = 0, origin: Origin | None = None
    ) -> Value:
        """What a position is worth before the roll, with the cube handled well."""
        check_position(position)
        return self._ask("value", (position,), stakes, depth, origin)[0]

    def after(self, result: Position, stakes: Stakes) -> Value:
        """What a position is worth, at a glance, to the player who has just moved."""
        return self._after([result], stakes, 0)[0]

    def plays(
        self,
        position: Position,
        dice: Roll,
        stakes: Stakes,
        search: Search = THOROUGH,
        played: Position | None = None,
        others: Sequence[Position] = (),
    ) -> list[RankedPlay]:
        """Every legal play, best first. Those to `played` and `others` go as deep as the best.

        A play that dropped out early keeps the distance from the best play that it had then.
        """
        check_position(position, dice)
        stages = [self._rank(_legal_plays(position, dice), stakes, 0, (position, dice))]
        for depth, stage in enumerate(search, 1):
            ranked = stages[-1]
            rivals = [
                each.play
                for place, each in enumerate(ranked)
                if each.play.result in (played, *others)
                or (place < stage.plays and ranked[0].equity - each.equity < stage.play_margin)
            ]
            made = next((each for each in ranked if each.play.result == played), None)
            if made and ranked[0].equity - made.equity < stage.least_loss:
                break
            if len(rivals) < 2 or ranked[0].equity - ranked[-1].equity < 1e-6:
                break
            stages.append(self._rank(rivals, stakes, depth, (position, dice)))
        return _merge(stages)

    def cube(
        self,
        position: Position,
        stakes: Stakes,
        search: Search = THOROUGH,
        *,
        doubled: bool = False,
    ) -> CubeVerdict:
        """The equities of doubling and not. Once `doubled`, the whole search is always made."""
        check_position(position)
        if not stakes.may_double:
            raise ImpossiblePosition(_("The player on roll may not double."))
        if doubled:
            return self._cube(position, stakes, len(search))
        verdict = self._cube(position, stakes, 0)
        for depth, stage in enumerate(search, 1):
            if verdict.no_double - verdict.double >= stage.cube_margin:
                break
            verdict = self._cube(position, stakes, depth)
        return verdict

    def luck(
        self, position: Position, dice: Roll, stakes: Stakes, *, opening: bool = False
    ) -> float:
        """How much better the best play of these dice is than that of the average roll."""
        best = self.plays(position, dice, stakes, GLANCE)
        after = best[0].equity if best else self.after(position, stakes).equity
        if opening:
            return after - stakes.opening_equity
        # The two agree unless doubling is right, and Open Sage gives a value in half the time.
        glance = self._cube(position, stakes, 0) if stakes.may_double else None
        close = glance and glance.no_double - glance.double < FAR_FROM_DOUBLING
        return (
            after - self._ask("no_double" if close else "value", (position,), stakes, 1)[0].equity
        )

    def _cube(self, position: Position, stakes: Stakes, depth: int) -> CubeVerdict:
        chances, no_double = self._ask("no_double", (position,), stakes, depth)[0]
        taken = stakes.taken()
        equity = self._ask("value", (position,), taken, depth)[0].equity
        take = stakes.equity_of(taken.match_chance(equity)) if stakes.away else 2 * equity
        beaver = 2 * take if stakes.beavers and not stakes.away else None
        return CubeVerdict(no_double, take, beaver, chances, depth)

    def _rank(
        self, plays: Sequence[Play], stakes: Stakes, depth: int, origin: Origin
    ) -> list[RankedPlay]:
        values = self._after([play.result for play in plays], stakes, depth, origin)
        ranked = [
            RankedPlay(play, equity, chances, depth)
            for play, (chances, equity) in zip(plays, values, strict=True)
        ]
        # Where every play is a pass, or wins for certain, the cubeless chances break the tie.
        return sorted(
            ranked,
            key=lambda each: (
                -round(each.equity, 6),
                -round(each.chances.points, 6),
                -each.play.result.mine[OFF],
            ),
        )

    def _after(
        self, results: Sequence[Position], stakes: Stakes, depth: int, origin: Origin | None = None
    ) -> list[Value]:
        """The mover's values once their play is made."""
        going_on = tuple(result.flipped() for result in results if not result.is_won)
        # Deep answers are kept one by one, since a wider search asks for some of them again.
        questions = [(each,) for each in going_on] if depth else [going_on]
        theirs = stakes.flipped()
        answers = chain(*(self._ask("value", each, theirs, depth, origin) for each in questions))
        return [
            _won(result, stakes) if result.is_won else next(answers).flipped() for result in results
        ]

    def _ask(
        self,
        method: str,
        positions: tuple[Position, ...],
        stakes: Stakes,
        depth: int,
        origin: Origin | None = None,
    ) -> list[Value]:
        common = depth and checkers_moved(origin[0] if origin else positions[0]) <= COMMON_WITHIN
        return (self._common if common else self._recent)(method, positions, stakes, depth, origin)

    def _ask_engine(
        self,
        method: str,
        positions: tuple[Position, ...],
        stakes: Stakes,
        depth: int,
        origin: Origin | None = None,
    ) -> list[Value]:
        if not positions:
            return []
        boards = [(position.mine, position.theirs) for position in positions]
        before = origin and ((origin[0].mine, origin[0].theirs), origin[1])
        values = [
            Value(Chances(*chances), equity)
            for chances, equity in self.process.ask(method, boards, stakes.terms, depth, before)
        ]
        if stakes.cubeless:
            return [Value(chances, chances.cubeless_equity(stakes)) for chances, __ in values]
        return values


def checkers_moved(position: Position) -> int:
    """How many of both players' are away from where they start, in the nearest variant."""
    now = position.mine + position.theirs
    starts = (variant.opening.mine * 2 for variant in VARIANTS.values())
    return min(sum(map(abs, map(sub, now, start))) for start in starts) // 2


def _won(result: Position, stakes: Stakes) -> Value:
    level = level_of_win(result).factor
    return Value(Chances(1.0, float(level > 1), float(level > 2), 0.0, 0.0), stakes.outcome(level))


def _merge(stages: list[list[RankedPlay]]) -> list[RankedPlay]:
    merged = {each.play.result: each for each in stages[-1]}
    if not merged:
        return []
    best = stages[-1][0]
    for ranked in reversed(stages[:-1]):
        then = next(each.equity for each in ranked if each.play is best.play)
        for each in ranked:
            if each.play.result not in merged:
                equity = best.equity - abs(then - each.equity)
                merged[each.play.result] = replace(each, equity=equity)
    return sorted(merged.values(), key=lambda each: -round(each.equity, 6))


def check_position(position: Position, dice: Roll = (1, 1)) -> None:
    """What `Position` and `Stakes` let through. The engines would hang or answer nonsense."""
    if len(dice) != 2 or not all(1 <= die <= 6 for die in dice):
        raise ImpossiblePosition(_("A roll is two dice, each from 1 to 6."))
    if CHECKERS in (position.mine[OFF], position.theirs[OFF]):
        raise ImpossiblePosition(_("The game is over: one player has no checker left."))
    if all(side[BAR] and min(side[1:7]) > 1 for side in (position.mine, position.theirs)):
        raise ImpossiblePosition(_("Both players are on the bar against a closed board."))
