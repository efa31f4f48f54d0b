"""How games and matches begin and end."""

from dataclasses import replace

from .actions import Event, EventKind, Outcome
from .clock import BETWEEN_GAMES
from .dice import Dice
from .scoring import GameResult, How, Level, level_of_win
from .state import Ending, Game, Pause, Phase, SetUp, State


def start_game(state: State, dice: Dice, now: float) -> Outcome:
    """Set the board up and throw for the opening roll."""
    if state.rules.set_up and not state.last_game:
        return _join_game(state, state.rules.set_up, now)
    number = state.last_game.number + 1 if state.last_game else 1
    crawford = (
        state.rules.length > 1 and not state.crawford_played and 1 in (state.away(0), state.away(1))
    )
    events = [Event(EventKind.GAME_STARTED, number=number, crawford=crawford)]
    dealt = state.rolls_dealt
    while (roll := dice.roll(dealt))[0] == roll[1]:
        events.append(Event(EventKind.OPENING_TIE, dice=roll))
        dealt += 1
    starter = 0 if roll[0] > roll[1] else 1
    events.append(Event(EventKind.ROLLED, starter, dice=roll, opening=True))
    delay = state.clock.delay + (BETWEEN_GAMES if number > 1 else 0)
    started = replace(
        state,
        phase=Phase.PLAY,
        game=Game(number, state.rules.opening, on_roll=starter, dice=roll, crawford=crawford),
        crawford_played=state.crawford_played or crawford,
        rolls_dealt=dealt + 1,
        resignation=None,
        clock=state.clock.handed_to(starter, now, delay),
    )
    return started, events


def _join_game(state: State, set_up: SetUp, now: float) -> Outcome:
    """Start in the middle of a game, which `new_match` has laid out."""
    seat, phase = set_up.on_roll, Phase.ROLL
    events = [Event(EventKind.GAME_STARTED, number=1, crawford=set_up.crawford)]
    if set_up.dice:
        phase = Phase.PLAY
        events.append(Event(EventKind.GIVEN_DICE, seat, dice=set_up.dice))
    elif set_up.doubled:
        phase = Phase.DOUBLED
        events.append(Event(EventKind.DOUBLED, seat, value=set_up.cube.value * 2))
    started = replace(
        state,
        phase=phase,
        game=replace(state.game, dice=set_up.dice),
        crawford_played=1 in (state.away(0), state.away(1)),
        clock=state.clock.handed_to(seat ^ set_up.doubled, now),
    )
    return started, events


def end_game(state: State, winner: int, how: How, level: Level, dice: Dice, now: float) -> Outcome:
    """Score the game, then end the match or start the next game."""
    state, scored = _scored(state, winner, how, level, state.value_of(level))
    if state.rules.length and not state.away(winner):
        state, events = end_match(state, winner, Ending.PLAYED, now)
    else:
        state, events = start_game(state, dice, now)
    return state, [scored, *events]


def concede(state: State, winner: int | None, ending: Ending, now: float) -> Outcome:
    """End the match early. A game in progress gives the winner all that they still need.

    Unlimited play has no length to reach, so there the game counts as the board stands.
    """
    before = []
    if state.is_playing and winner is not None:
        game = state.game
        if state.rules.length:
            level, value = Level.SINGLE, state.away(winner)
        else:
            level = level_of_win(
                game.position if game.on_roll == winner else game.position.flipped()
            )
            value = state.value_of(level)
        state, scored = _scored(state, winner, How.CONCEDED, level, value)
        before.append(scored)
    state, events = end_match(state, winner, ending, now)
    return state, before + events


def end_match(state: State, winner: int | None, ending: Ending, now: float) -> Outcome:
    ended = replace(_closed(state, Phase.FINISHED, now), winner=winner, ending=ending)
    return ended, [Event(EventKind.MATCH_ENDED, winner, ending=ending)]


def cancel(state: State, seat: int | None, now: float) -> Outcome:
    return _closed(state, Phase.CANCELLED, now), [Event(EventKind.CANCELLED, seat)]


def with_points(state: State, seat: int, value: int) -> State:
    """Add to a player's score, but never past the match's length."""
    score = list(state.score)
    score[seat] += min(value, state.away(seat)) if state.rules.length else value
    return replace(state, score=(score[0], score[1]))


def _closed(state: State, phase: Phase, now: float) -> State:
    return replace(
        state,
        phase=phase,
        game=replace(state.game, dice=None),
        clock=state.clock.stopped(now),
        resignation=None,
        pause=Pause(),
    )


def _scored(state: State, winner: int, how: How, level: Level, value: int) -> tuple[State, Event]:
    after = with_points(state, winner, value)
    game = state.game
    result = GameResult(
        number=game.number,
        winner=winner,
        how=how,
        level=level,
        cube=game.cube.value,
        value=value,
        points=after.score[winner] - state.score[winner],
        score=after.score,
        crawford=game.crawford,
    )
    return replace(after, last_game=result), Event(EventKind.GAME_ENDED, winner, result=result)
