"""Typing a match in, an entry at a time. A record's last game has no winner until it is over.

An entry is a roll with its play (`31 8/5 6/5`), `double`, `take`, `pass` or `beaver`, or a game
that the player on turn `resigns` or `wins`, with 1, 2 or 3 for its level. A first letter will do.
In a game's opening roll the first die is the first player's. A play that ends in `!` is kept
although it broke the rules, as happens over the board.
"""

import re
from dataclasses import replace

from games.engine import How, Move, Play, Position, Roll, RuleError, find_play, level_of_win
from games.engine.errors import gettext_noop as _
from games.engine.notation import parse_play
from games.engine.plays import can_move
from games.engine.position import opposite
from games.engine.scoring import MAX_CUBE

from .live import next_step, position_after
from .record import Act, GameRecord, MatchRecord, Step, high_first

MOST_STEPS = 4000
_ROLL = re.compile(r"([1-6])[\s-]?([1-6])(?:[\s:]+(.*?))?(!?)")
_ENDING = re.compile(r"(r|resigns?|w|wins?)\s*([1-3]?)")
_CUBE_ACTS = (Act.DOUBLE, Act.TAKE, Act.PASS, Act.BEAVER)
_CUBE_WORDS = {word: act for act in _CUBE_ACTS for word in (act.value, act.value[0])}


def is_over(record: MatchRecord) -> bool:
    return bool(record.length) and record.length in record.score


def current_game(record: MatchRecord) -> GameRecord:
    """The one under way, or else the next."""
    if record.games and record.games[-1].winner is None:
        return record.games[-1]
    at_match_point = record.length > 1 and record.length - 1 in record.score
    crawford = at_match_point and not any(game.crawford for game in record.games)
    return GameRecord(record.score, crawford, ())


def coming_step(record: MatchRecord, dice: Roll | None = None) -> Step:
    """Whose turn it is and what they find. Before a game, `dice` say who starts."""
    steps = current_game(record).steps
    if not steps and dice and dice[0] == dice[1]:
        raise RuleError(_("A game cannot open with doubles."))
    seat = 1 - steps[-1].seat if steps else int(bool(dice and dice[0] < dice[1]))
    step = next_step(record.opening, steps, Act.PLAY, seat)
    return replace(step, dice=dice and high_first(dice))


def cube_acts(record: MatchRecord) -> list[Act]:
    """What can be done with the cube now."""
    game, step = current_game(record), coming_step(record)
    if not game.steps or game.crawford:
        return []
    if game.steps[-1].act is Act.DOUBLE:
        beavers = not record.length and step.cube.value * 4 <= MAX_CUBE
        return [Act.TAKE, Act.PASS, Act.BEAVER] if beavers else [Act.TAKE, Act.PASS]
    return [Act.DOUBLE] if step.cube.owner != 1 - step.seat and step.cube.value < MAX_CUBE else []


def entered(record: MatchRecord, text: str) -> MatchRecord:
    """The record with one more entry. Raises `RuleError`."""
    text = text.strip().lower()
    if is_over(record):
        raise RuleError(_("The match is over."))
    if sum(len(game.steps) for game in record.games) >= MOST_STEPS:
        raise RuleError(_("A transcript holds up to %(most)s turns."), most=MOST_STEPS)
    if text in _CUBE_WORDS:
        return _cube(record, _CUBE_WORDS[text])
    if Act.TAKE in cube_acts(record):
        raise RuleError(_("The double needs an answer: t to take, or p to pass."))
    if roll := _ROLL.fullmatch(text):
        return _play(record, (int(roll[1]), int(roll[2])), roll[3] or "", illegal=bool(roll[4]))
    if (ending := _ENDING.fullmatch(text)) and current_game(record).steps:
        winner = coming_step(record).seat ^ ending[1].startswith("r")
        return _ended(record, current_game(record), winner, int(ending[2] or 1), How.RESIGNED)
    raise RuleError(_("Type a roll, such as 31, or d to double."))


def undone(record: MatchRecord) -> MatchRecord:
    """The record without its last entry."""
    if not record.games:
        raise RuleError(_("There is nothing to undo."))
    *before, game = record.games
    steps = game.steps if game.how is How.RESIGNED else game.steps[:-1]
    reopened = [GameRecord(game.score, game.crawford, steps)] if steps else []
    return replace(record, games=(*before, *reopened))


def _cube(record: MatchRecord, act: Act) -> MatchRecord:
    if act not in cube_acts(record):
        raise RuleError(_("That cannot be done with the cube now."))
    game, step = current_game(record), replace(coming_step(record), act=act)
    game = replace(game, steps=(*game.steps, step))
    if act is Act.PASS:
        return _ended(record, game, 1 - step.seat, 1, How.PASS)
    return _with(replace(record, beavers=record.beavers or act is Act.BEAVER), game)


def _play(record: MatchRecord, dice: Roll, text: str, *, illegal: bool) -> MatchRecord:
    game, step = current_game(record), coming_step(record, dice)
    try:
        blocked = not text and not can_move(step.position, dice)
        play = Play((), step.position) if blocked else find_play(step.position, dice, text)
        step = replace(step, moves=play.moves, result=play.result)
    except RuleError:
        if not illegal:
            raise
        moves, result = _as_written(step.position, text)
        step = replace(step, moves=moves, result=result, legal=False)
    game = replace(game, steps=(*game.steps, step))
    if step.result and step.result.is_won:
        return _ended(record, game, step.seat, level_of_win(step.result).factor, How.PLAYED)
    return _with(record, game)


def _as_written(position: Position, text: str) -> tuple[tuple[Move, ...], Position]:
    moves = []
    for start, end in parse_play(text):
        if not position.mine[start]:
            raise RuleError(_("There is no checker on point %(point)s."), point=start)
        moves.append(Move(start, end, hit=end > 0 and position.theirs[opposite(end)] == 1))
        position = position_after(position, (moves[-1],))
    return tuple(moves), position


def _ended(record: MatchRecord, game: GameRecord, winner: int, level: int, how: How) -> MatchRecord:
    level = 1 if record.jacoby and game.cube.owner is None else level
    return _with(record, replace(game, winner=winner, value=game.cube.value * level, how=how))


def _with(record: MatchRecord, game: GameRecord) -> MatchRecord:
    finished = (each for each in record.games if each.winner is not None)
    return replace(record, games=(*finished, game))
