"""The decisions within a game: dice, checkers, the cube and offers to resign."""

from dataclasses import replace

from .actions import Action, Event, EventKind, Kind, Outcome
from .dice import Dice
from .errors import IllegalAction
from .errors import gettext_noop as _
from .games import end_game
from .plays import Play, can_move
from .position import Roll
from .reading import find_play
from .scoring import Cube, How, Level, level_of_win
from .state import Phase, Resignation, State, Turn


def decide(state: State, action: Action, seat: int, dice: Dice, now: float) -> Outcome:
    """Carry out a decision that `seat` is entitled to make."""
    game = state.game
    match action.kind:
        case Kind.ROLL:
            return _roll(state, dice, now)
        case Kind.PLAY if game.dice:
            play = find_play(game.position, game.dice, action.play)
            return _play(state, game.dice, play, dice, now)
        case Kind.DOUBLE:
            doubled = replace(
                state, phase=Phase.DOUBLED, clock=state.clock.handed_to(1 - seat, now)
            )
            return doubled, [Event(EventKind.DOUBLED, seat, value=game.cube.value * 2)]
        case Kind.TAKE:
            return _take(state, seat, 2, EventKind.TOOK, now)
        case Kind.BEAVER:
            return _take(state, seat, 4, EventKind.BEAVERED, now)
        case Kind.PASS:
            state, events = end_game(state, 1 - seat, How.PASS, Level.SINGLE, dice, now)
            return state, [Event(EventKind.PASSED, seat), *events]
        case Kind.OFFER_RESIGNATION:
            return _offer_resignation(state, seat, action.level, now)
        case Kind.ACCEPT_RESIGNATION if state.resignation:
            return end_game(state, seat, How.RESIGNED, state.resignation.level, dice, now)
        case Kind.DECLINE_RESIGNATION if state.resignation:
            # The offer buys no fresh delay: the turn goes on where it stopped.
            clock = state.clock.handed_to(1 - seat, now, state.resignation.delay_left)
            declined = replace(
                state, resignation=replace(state.resignation, open=False), clock=clock
            )
            return declined, [Event(EventKind.RESIGNATION_DECLINED, seat)]
    raise IllegalAction(_("That cannot be done now."))


def _roll(state: State, dice: Dice, now: float) -> Outcome:
    roll = dice.roll(state.rolls_dealt)
    game = replace(state.game, dice=roll)
    state = replace(state, phase=Phase.PLAY, game=game, rolls_dealt=state.rolls_dealt + 1)
    rolled = Event(EventKind.ROLLED, game.on_roll, dice=roll, opening=False)
    if can_move(game.position, roll):
        return state, [rolled]
    state, events = _play(state, roll, Play((), game.position), dice, now)
    return state, [rolled, *events]


def _play(state: State, roll: Roll, play: Play, dice: Dice, now: float) -> Outcome:
    seat = state.game.on_roll
    game = replace(
        state.game,
        position=play.result.flipped(),
        on_roll=1 - seat,
        dice=None,
        turns=state.game.turns + 1,
        last_turn=Turn(seat, roll, play.moves),
    )
    clock = state.clock.handed_to(1 - seat, now)
    state = replace(state, phase=Phase.ROLL, game=game, resignation=None, clock=clock)
    played = Event(EventKind.PLAYED, seat, dice=roll, moves=play.moves)
    if not play.result.is_won:
        return state, [played]
    state, events = end_game(state, seat, How.PLAYED, level_of_win(play.result), dice, now)
    return state, [played, *events]


def _take(state: State, seat: int, factor: int, kind: EventKind, now: float) -> Outcome:
    cube = Cube(state.game.cube.value * factor, owner=seat)
    taken = replace(
        state,
        phase=Phase.ROLL,
        game=replace(state.game, cube=cube),
        clock=state.clock.handed_to(1 - seat, now),
    )
    return taken, [Event(kind, seat, value=cube.value)]


def _offer_resignation(state: State, seat: int, level: Level | None, now: float) -> Outcome:
    if level is None:
        raise IllegalAction(_("Say what you resign: a single game, a gammon or a backgammon."))
    if state.resignation and level.factor <= state.resignation.level.factor:
        raise IllegalAction(_("That offer was declined. Offer more, or play this turn first."))
    offered = replace(
        state,
        resignation=Resignation(level, state.clock.at(now).delay_left),
        clock=state.clock.handed_to(1 - seat, now),
    )
    return offered, [Event(EventKind.RESIGNATION_OFFERED, seat, level=level)]
