"""From a written play to the legal play that it means, or to the rule that it breaks."""

from .errors import AmbiguousPlay, IllegalPlay
from .errors import gettext_noop as _
from .moves import Packed, only_mine, pack, single_moves, unpack
from .notation import Move, parse_play, point_name, write_play
from .plays import Play, choices, dice_to_play, outcomes, search, shifted
from .position import BAR, HOME, OFF, Position, Roll, Side, opposite, rearmost
from .reasons import Reason

Legs = list[tuple[int, int]]


def find_play(position: Position, dice: Roll, text: str) -> Play:
    """The legal play with the result that `text` describes, in whatever spelling and order.

    A checker hits where the text lands it. It hits on the way only if every route does.
    """
    legs = parse_play(text)
    mine = _after(position, legs)
    hits = {end for __, end in legs if end and position.theirs[opposite(end)]}
    goal = pack(mine)
    # However the same result is reached, its moves start where the written ones pass.
    passed = {point for start, end in legs for point in range(start, end, -1)}
    fits = [
        Play(moves, Position(*unpack(after)))
        for after, moves in outcomes(position, dice, sorted(passed, reverse=True)).items()
        if only_mine(after) == goal and hits <= _hits(moves)
    ]
    if not fits:
        raise _broken_rule(position, dice, legs, mine)
    fewest = min(play.result.theirs[BAR] for play in fits)
    fits = [play for play in fits if play.result.theirs[BAR] == fewest]
    if len(fits) > 1:
        written = ", ".join(write_play(play.moves) for play in fits)
        raise AmbiguousPlay(_("Say which checker you hit: %(choices)s."), choices=written)
    return fits[0]


def _hits(moves: tuple[Move, ...]) -> set[int]:
    return {move.end for move in moves if move.hit}


def _after(position: Position, legs: Legs) -> Side:
    mine = position.mine
    for start, end in sorted(legs, reverse=True):
        if not mine[start]:
            if start == BAR:
                raise IllegalPlay(Reason.BAR_EMPTY)
            raise IllegalPlay(Reason.POINT_EMPTY, point=start)
        if start != BAR and mine[BAR]:
            raise IllegalPlay(Reason.MUST_ENTER)
        if end and position.theirs[opposite(end)] > 1:
            raise IllegalPlay(Reason.POINT_BLOCKED, point=end)
        mine = shifted(mine, start, end)
    return mine


def _broken_rule(position: Position, dice: Roll, legs: Legs, mine: Side) -> IllegalPlay:
    numbers = dice_to_play(dice)
    playable, __ = search(position, numbers)
    if not playable:
        return IllegalPlay(Reason.CANNOT_MOVE)
    if not legs:
        return IllegalPlay(Reason.MUST_MOVE)
    if mine[OFF] > position.mine[OFF] and rearmost(mine) > HOME:
        return IllegalPlay(Reason.NOT_ALL_HOME)
    if _reachable(pack(position.mine, position.theirs), numbers, pack(mine)):
        if len(numbers) == 4:
            return IllegalPlay(Reason.DOUBLES_UNPLAYED, count=playable)
        if playable == 2:
            return IllegalPlay(Reason.DIE_UNPLAYED)
        return IllegalPlay(Reason.SMALLER_DIE)
    if _reachable(pack(position.mine), numbers, pack(mine)):
        return IllegalPlay(Reason.WAY_BLOCKED)
    if any(end == OFF and start < min(rearmost(mine), numbers[-1]) for start, end in legs):
        return IllegalPlay(Reason.NOT_HIGHEST_POINT)
    return IllegalPlay(
        Reason.WRONG_DISTANCE,
        play=" ".join(f"{point_name(start)}/{point_name(end)}" for start, end in legs[:5]),
        high=numbers[0],
        low=numbers[-1],
    )


def _reachable(packed: Packed, numbers: tuple[int, ...], goal: Packed) -> bool:
    """Whether some of the dice bring the mover to `goal`, were stopping early allowed."""
    if only_mine(packed) == goal:
        return True
    return bool(numbers) and any(
        _reachable(after, rest, goal)
        for die, rest in choices(numbers)
        for __, after in single_moves(packed, die)
    )
