"""What a player may do now, and why not the rest."""

from .actions import PLAYERS_KINDS, Kind
from .reasons import Reason
from .scoring import MAX_CUBE, Level
from .state import Phase, State

_AT_ANY_TIME = (Kind.RESIGN, Kind.STOP, Kind.PAUSE, Kind.RESUME)
_TO_A_DOUBLE = (Kind.TAKE, Kind.PASS, Kind.BEAVER)
_TO_A_RESIGNATION = (Kind.ACCEPT_RESIGNATION, Kind.DECLINE_RESIGNATION)
_ON_ROLL = {
    Phase.ROLL: (Kind.ROLL, Kind.DOUBLE, Kind.OFFER_RESIGNATION, *_AT_ANY_TIME),
    Phase.PLAY: (Kind.PLAY, Kind.OFFER_RESIGNATION, *_AT_ANY_TIME),
}


def allowed_actions(state: State, seat: int) -> list[Kind]:
    # In an ordinary turn most kinds can be ruled out at once, which saves asking of each.
    kinds = PLAYERS_KINDS
    if state.phase in _ON_ROLL and not state.offered_resignation:
        kinds = _ON_ROLL[state.phase] if seat == state.game.on_roll else _AT_ANY_TIME
    return [kind for kind in kinds if refusal(state, kind, seat) is None]


def refusal(state: State, kind: Kind, seat: int) -> Reason | None:
    """Why this player cannot take this kind of action now; None if they can."""
    if state.is_over:
        return Reason.MATCH_OVER
    if state.phase is Phase.WAITING:
        return _before_the_start(state, kind, seat)
    match kind:
        case Kind.READY | Kind.CANCEL:
            return Reason.ALREADY_STARTED
        case Kind.RESIGN:
            return None
        case Kind.STOP:
            return _stopping(state)
        case Kind.PAUSE | Kind.RESUME:
            return _pausing(state, kind, seat)
    if state.pause.paused:
        return Reason.PAUSED
    if seat != state.to_act:
        return Reason.NOT_YOUR_TURN
    return _deciding(state, kind, seat)


def _before_the_start(state: State, kind: Kind, seat: int) -> Reason | None:
    match kind:
        case Kind.READY if state.pause.held:
            return Reason.HELD
        case Kind.READY:
            return Reason.ALREADY_READY if state.ready[seat] else None
        case Kind.CANCEL if state.rules.compulsory:
            return Reason.COMPULSORY
        case Kind.CANCEL:
            return None
        case Kind.RESIGN if state.rules.compulsory:
            return None
    return Reason.NOT_STARTED


def _stopping(state: State) -> Reason | None:
    if state.rules.length:
        return Reason.NOT_UNLIMITED
    # The next game starts by itself, so "between games" lasts until both have played once.
    untouched = state.game.cube.owner is None and state.to_act == state.game.on_roll
    if state.game.turns >= 2 or not untouched:
        return Reason.GAME_UNDER_WAY
    return None


def _pausing(state: State, kind: Kind, seat: int) -> Reason | None:
    pause = state.pause
    if pause.held:
        return Reason.HELD
    if not state.rules.pauses:
        return Reason.NO_PAUSES
    if kind is Kind.PAUSE and pause.paused:
        return Reason.PAUSED
    if kind is Kind.RESUME and not pause.paused:
        return Reason.NOT_PAUSED if pause.asking is None else None
    return Reason.ALREADY_ASKED if pause.asking == seat else None


def _deciding(state: State, kind: Kind, seat: int) -> Reason | None:
    if state.offered_resignation:
        return None if kind in _TO_A_RESIGNATION else Reason.RESIGNATION_UNANSWERED
    if kind in _TO_A_RESIGNATION:
        return Reason.NO_RESIGNATION
    if state.phase is Phase.DOUBLED:
        if kind is Kind.BEAVER and not (
            state.rules.beavers and state.game.cube.value * 4 <= MAX_CUBE
        ):
            return Reason.NO_BEAVERS
        return None if kind in _TO_A_DOUBLE else Reason.DOUBLE_UNANSWERED
    match kind, state.phase:
        case Kind.ROLL, Phase.PLAY:
            return Reason.ALREADY_ROLLED
        case Kind.PLAY, Phase.ROLL:
            return Reason.NOT_ROLLED
        case Kind.DOUBLE, __:
            return _doubling(state, seat)
        case Kind.OFFER_RESIGNATION, __:
            if state.resignation and state.resignation.level is Level.BACKGAMMON:
                return Reason.RESIGNATION_DECLINED
    return Reason.NO_DOUBLE if kind in _TO_A_DOUBLE else None


def _doubling(state: State, seat: int) -> Reason | None:
    cube = state.game.cube
    if not state.rules.cube:
        return Reason.NO_CUBE
    if state.game.crawford:
        return Reason.CRAWFORD
    if state.phase is not Phase.ROLL:
        return Reason.DOUBLE_AFTER_ROLL
    if cube.owner not in (None, seat):
        return Reason.CUBE_NOT_YOURS
    if state.rules.length and cube.value >= state.away(seat):
        return Reason.DEAD_CUBE
    if cube.value >= MAX_CUBE:
        return Reason.CUBE_AT_LIMIT
    return None
