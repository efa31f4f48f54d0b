"""The evaluator: a staged search that looks deeper only where the answer is still in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from games.engine import BAR, OFF, Play, Position, Roll, legal_plays, level_of_win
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


Search = tuple[Stage, ...]
Origin = tuple[Position, Roll]

GLANCE: Search = ()
THOROUGH: Search = (Stage(8, 0.16, 0.2), Stage(4, 0.04, 0.08))


class Evaluator:
    """Positions and stakes are seen by the player on roll, and so are the answers."""

    def __init__(self, process: EngineProcess):
        self.process = process
        # Cube and luck ask the same questions of a position, and every game opens alike.
        self._ask = lru_cache(maxsize=512)(self._ask_engine)

    def value(self, position: Position, stakes: Stakes, depth: int = 0) -> Value:
        """What a position is worth before the roll, with the cube handled well."""
        _check(position)
        return self._ask("value", (position,), stakes, depth)[0]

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
        answer: Position | None = None,
    ) -> list[RankedPlay]:
        """Every legal play, best first. Those to `played` and `answer` go as deep as the best.

        A play that dropped out early keeps the distance from the best play that it had then.
        """
        _check(position, dice)
        stages = [self._rank(legal_plays(position, dice), stakes, 0, (position, dice))]
        for depth, stage in enumerate(search, 1):
            ranked = stages[-1]
            rivals = [
                each.play
                for place, each in enumerate(ranked)
                if each.play.result in (played, answer)
                or (place < stage.plays and ranked[0].equity - each.equity < stage.play_margin)
            ]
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
        _check(position)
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
        return after - self._ask("no_double", (position,), stakes, 1)[0].equity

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
        unlimited = Stakes()
        return sorted(
            ranked,
            key=lambda each: (
                -round(each.equity, 6),
                -round(each.chances.cubeless_equity(unlimited), 6),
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
        terms = {
            # Every larger cube plays alike: it decides the match, or only scales the points.
            "cube": min(stakes.cube, 32),
            "owner": stakes.owner,
            "away": stakes.away or (0, 0),
            "crawford": stakes.crawford,
            "jacoby": not stakes.gammons_count and not stakes.cubeless,
        }
        boards = [(position.mine, position.theirs) for position in positions]
        before = origin and ((origin[0].mine, origin[0].theirs), origin[1])
        values = [
            Value(Chances(*chances), equity)
            for chances, equity in self.process.ask(method, boards, terms, depth, before)
        ]
        if stakes.cubeless:
            return [Value(chances, chances.cubeless_equity(stakes)) for chances, __ in values]
        return values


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


def _check(position: Position, dice: Roll = (1, 1)) -> None:
    """What `Position` and `Stakes` let through. The engines would hang or answer nonsense."""
    if len(dice) != 2 or not all(1 <= die <= 6 for die in dice):
        raise ImpossiblePosition(_("A roll is two dice, each from 1 to 6."))
    if CHECKERS in (position.mine[OFF], position.theirs[OFF]):
        raise ImpossiblePosition(_("The game is over: one player has no checker left."))
    if all(side[BAR] and min(side[1:7]) > 1 for side in (position.mine, position.theirs)):
        raise ImpossiblePosition(_("Both players are on the bar against a closed board."))
