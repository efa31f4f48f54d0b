"""What a player may do now, and why not the rest."""

from .actions import PLAYERS_KINDS, Kind
from .errors import gettext_noop as _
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


def refusal(state: State, kind: Kind, seat: int) -> str | None:
    """Why this player cannot take this kind of action now; None if they can."""
    if state.is_over:
        return _("The match is over.")
    if state.phase is Phase.WAITING:
        return _before_the_start(state, kind, seat)
    match kind:
        case Kind.READY | Kind.CANCEL:
            return _("The match has already started.")
        case Kind.RESIGN:
            return None
        case Kind.STOP:
            return _stopping(state)
        case Kind.PAUSE | Kind.RESUME:
            return _pausing(state, kind, seat)
    if state.pause.paused:
        return _("The match is paused.")
    if seat != state.to_act:
        return _("It is not your turn.")
    return _deciding(state, kind, seat)


def _before_the_start(state: State, kind: Kind, seat: int) -> str | None:
    match kind:
        case Kind.READY if state.pause.held:
            return _("The director has paused this match.")
        case Kind.READY:
            return _("You are already ready.") if state.ready[seat] else None
        case Kind.CANCEL if state.rules.compulsory:
            return _("A tournament match cannot be cancelled. You can resign it.")
        case Kind.CANCEL:
            return None
        case Kind.RESIGN if state.rules.compulsory:
            return None
    return _("The match has not started yet.")


def _stopping(state: State) -> str | None:
    if state.rules.length:
        return _("A match is played to its end. You can resign it.")
    # The next game starts by itself, so "between games" lasts until both have played once.
    untouched = state.game.cube.owner is None and state.to_act == state.game.on_roll
    if state.game.turns >= 2 or not untouched:
        return _("You can stop between games. Finish or resign this one first.")
    return None


def _pausing(state: State, kind: Kind, seat: int) -> str | None:
    pause = state.pause
    if pause.held:
        return _("The director has paused this match.")
    if not state.rules.pauses:
        return _("This match cannot be paused.")
    if kind is Kind.PAUSE and pause.paused:
        return _("The match is paused.")
    if kind is Kind.RESUME and not pause.paused:
        return _("The match is not paused.") if pause.asking is None else None
    return (
        _("You have asked, and your opponent has yet to answer.") if pause.asking == seat else None
    )


def _deciding(state: State, kind: Kind, seat: int) -> str | None:
    if state.offered_resignation:
        return None if kind in _TO_A_RESIGNATION else _("Accept or decline the resignation first.")
    if kind in _TO_A_RESIGNATION:
        return _("No resignation has been offered.")
    if state.phase is Phase.DOUBLED:
        if kind is Kind.BEAVER and not (
            state.rules.beavers and state.game.cube.value * 4 <= MAX_CUBE
        ):
            return _("Beavers are not allowed here.")
        return None if kind in _TO_A_DOUBLE else _("Take or pass the double first.")
    match kind, state.phase:
        case Kind.ROLL, Phase.PLAY:
            return _("You have already rolled.")
        case Kind.PLAY, Phase.ROLL:
            return _("Roll the dice first.")
        case Kind.DOUBLE, __:
            return _doubling(state, seat)
        case Kind.OFFER_RESIGNATION, __:
            if state.resignation and state.resignation.level is Level.BACKGAMMON:
                return _("Your offer was declined. Play this turn before you offer again.")
    return _("No double has been offered.") if kind in _TO_A_DOUBLE else None


def _doubling(state: State, seat: int) -> str | None:
    cube = state.game.cube
    if not state.rules.cube:
        return _("This match is played without the cube.")
    if state.game.crawford:
        return _("There is no doubling in the Crawford game.")
    if state.phase is not Phase.ROLL:
        return _("You can double only before you roll.")
    if cube.owner not in (None, seat):
        return _("Your opponent owns the cube.")
    if state.rules.length and cube.value >= state.away(seat):
        return _("Winning this game already wins you the match, so you cannot double.")
    if cube.value >= MAX_CUBE:
        return _("The cube cannot go any higher.")
    return None
