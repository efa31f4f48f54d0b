"""The record of a match that our own engine ran."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from games.engine import BAR, Cube, Event, EventKind, GameResult, How, Move, Position, Rules
from games.engine.plays import shifted
from games.engine.position import opposite

from .record import Act, GameRecord, MatchRecord, Step, high_first

_CUBE_ACTS = {
    EventKind.DOUBLED: Act.DOUBLE,
    EventKind.TOOK: Act.TAKE,
    EventKind.PASSED: Act.PASS,
    EventKind.BEAVERED: Act.BEAVER,
}
# Each of these starts a step.
STEP_EVENTS = frozenset({EventKind.ROLLED, EventKind.GIVEN_DICE, *_CUBE_ACTS})


def record_of(
    rules: Rules,
    players: tuple[str, str],
    events: Iterable[Event],
    *,
    event: str = "",
    site: str = "",
    date: str = "",
    match_id: str = "",
) -> MatchRecord:
    """Every finished game, and the one in progress unless the match is over."""
    games: list[GameRecord] = []
    score = list(rules.set_up.score) if rules.set_up else [0, 0]
    steps: list[Step] = []
    crawford = False

    def following(act: Act, seat: int) -> Step:
        if rules.set_up and not games and not steps:
            return Step(act, seat, rules.set_up.position, rules.set_up.cube)
        return next_step(rules.opening, steps, act, seat)

    for each in events:
        seat = each.seat or 0
        match each:
            case Event(EventKind.PENALTY, value=int(points)):
                score[seat] += points
            case Event(EventKind.GAME_STARTED):
                crawford = bool(each.crawford)
            case Event(EventKind.ROLLED | EventKind.GIVEN_DICE, dice=(_, _) as dice):
                steps.append(replace(following(Act.ROLL, seat), dice=high_first(dice)))
            case Event(EventKind.PLAYED):
                moves = each.moves or ()
                result = position_after(steps[-1].position, moves)
                steps[-1] = replace(steps[-1], act=Act.PLAY, moves=moves, result=result)
            case Event(kind) if kind in _CUBE_ACTS:
                steps.append(following(_CUBE_ACTS[kind], seat))
            case Event(EventKind.GAME_ENDED, result=GameResult() as ended):
                before = (score[0], score[1])
                games.append(
                    GameRecord(before, crawford, tuple(steps), seat, _value(ended), ended.how)
                )
                score, steps = list(ended.score), []
            case Event(EventKind.MATCH_ENDED):
                steps = []
    if steps:
        games.append(GameRecord((score[0], score[1]), crawford, tuple(steps), None, 0))
    return MatchRecord(
        players,
        rules.length,
        tuple(games),
        cube=rules.cube,
        jacoby=rules.jacoby,
        beavers=rules.beavers,
        event=event,
        site=site,
        date=date,
        match_id=match_id,
        variant=rules.variant,
    )


def next_step(opening: Position, steps: Sequence[Step], act: Act, seat: int) -> Step:
    if not steps:
        return Step(act, seat, opening, Cube())
    last = steps[-1]
    position = last.result or last.position
    return Step(act, seat, position if last.seat == seat else position.flipped(), last.cube_after)


def position_after(position: Position, moves: tuple[Move, ...]) -> Position:
    mine, theirs = position.mine, position.theirs
    for move in moves:
        mine = shifted(mine, move.start, move.end)
        if move.hit:
            theirs = shifted(theirs, opposite(move.end), BAR)
    return Position(mine, theirs)


def _value(result: GameResult) -> int:
    """Other programs read a concession as a resignation, worth a whole number of cubes."""
    if result.how is How.CONCEDED and result.value < 3 * result.cube:
        return -(-result.value // result.cube) * result.cube
    return result.value
