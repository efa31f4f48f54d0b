"""Making sense of a written play, which may break the rules and still have stood."""

from common.messages import message as _
from games.engine import (
    BAR,
    OFF,
    AmbiguousPlay,
    Move,
    Play,
    Position,
    Roll,
    RuleError,
    find_play,
    legal_plays,
)
from games.engine.moves import Packed, pack, single_moves, unpack
from games.engine.notation import point_name
from games.engine.plays import choices, dice_to_play, shifted
from games.engine.position import opposite

from .draft import Entry, Legs


class ImpossiblePlay(ValueError):
    """A play that nobody could have made, even by mistake."""


def resolve(position: Position, dice: Roll, entry: Entry) -> tuple[Play, bool, str | None]:
    """The play, whether it was legal, and what the reader should be told about it."""
    if entry.result:
        return _reaching(position, dice, entry.result)
    if play := _die_by_die(pack(position.mine, position.theirs), dice_to_play(dice), entry.legs):
        return play, True, None
    text = " ".join(f"{point_name(start)}/{point_name(end)}" for start, end in entry.legs)
    try:
        return find_play(position, dice, text), True, None
    except AmbiguousPlay:
        mine = _as_written(position, entry.legs).result.mine
        play = next(play for play in legal_plays(position, dice) if play.result.mine == mine)
        return (
            play,
            True,
            _(
                "%(text)s does not say which checker was hit, and is read as %(play)s.",
                text=text,
                play=play,
            ),
        )
    except RuleError as error:
        reason = _(str(error.template), **error.params)
    written = _as_written(position, entry.legs)
    for play in legal_plays(position, dice):
        if play.result == written.result:
            return play, True, None
    return written, False, _stood(dice, text, reason)


def is_traceable(position: Position, entry: Entry) -> bool:
    """Whether the entry gives a position that moving the player's own checkers could lead to."""
    return entry.result is not None and _moves_between(position, entry.result) is not None


def _die_by_die(packed: Packed, dice: tuple[int, ...], legs: Legs) -> Play | None:
    """The usual case, with no search: each die plays one leg, so the play must be legal."""
    if len(dice) != len(legs):
        return None
    if not legs:
        return Play((), Position(*unpack(packed)))
    for die, rest in choices(dice):
        for move, after in single_moves(packed, die):
            if move[:2] in legs:
                left = legs.copy()
                left.remove(move[:2])
                if play := _die_by_die(after, rest, left):
                    return Play((move, *play.moves), play.result)
    return None


def _stood(dice: Roll, text: str, reason: str = "") -> str:
    stood = _(
        "“%(dice)s: %(play)s” breaks the rules, and is kept as it stood.",
        dice=f"{dice[0]}{dice[1]}",
        play=text or _("no play"),
    )
    return _("%(first)s %(second)s", first=stood, second=reason) if reason else stood


def _as_written(position: Position, legs: Legs) -> Play:
    """Move the checkers as written, in any order that finds a checker for each leg."""
    mine, theirs = position.mine, position.theirs
    waiting = sorted(legs, reverse=True)
    moves = []
    while waiting:
        start, end = next((leg for leg in waiting if mine[leg[0]]), waiting[0])
        waiting.remove((start, end))
        leg = f"{point_name(start)}/{point_name(end)}"
        if start == BAR and not mine[BAR]:
            raise ImpossiblePlay(
                _("%(leg)s is impossible: the player has no checker on the bar.", leg=leg)
            )
        if not mine[start]:
            raise ImpossiblePlay(
                _(
                    "%(leg)s is impossible: the player has no checker on the %(start)s-point.",
                    leg=leg,
                    start=start,
                )
            )
        guards = theirs[opposite(end)] if OFF < end < BAR else 0
        if guards > 1:
            raise ImpossiblePlay(
                _("%(leg)s is impossible: the opponent holds the %(end)s-point.", leg=leg, end=end)
            )
        mine = shifted(mine, start, end)
        theirs = shifted(theirs, opposite(end), BAR) if guards else theirs
        moves.append(Move(start, end, bool(guards)))
    return Play(tuple(moves), Position(mine, theirs))


def _reaching(position: Position, dice: Roll, result: Position) -> tuple[Play, bool, str | None]:
    """For the formats that give the position after a play, and not its moves."""
    plays = legal_plays(position, dice) or [Play((), position)]
    if play := next((play for play in plays if play.result == result), None):
        return play, True, None
    if play := _moves_between(position, result):
        return play, False, _stood(dice, str(play))
    raise ImpossiblePlay(_("no play of this player’s leads to the position that the file gives."))


def _moves_between(position: Position, result: Position) -> Play | None:
    points = range(BAR, OFF - 1, -1)
    starts = [p for p in points for __ in range(position.mine[p] - result.mine[p])]
    ends = [p for p in points for __ in range(result.mine[p] - position.mine[p])]
    legs = list(zip(starts, ends, strict=True))
    for point in range(1, BAR):
        hit_in_passing = position.theirs[opposite(point)] > result.theirs[opposite(point)]
        if legs and hit_in_passing and point not in ends:
            start, end = legs.pop(0)
            legs += [(start, point), (point, end)]
    try:
        play = _as_written(position, legs)
    except ImpossiblePlay:
        return None
    return play if play.result == result else None
