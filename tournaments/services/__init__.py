"""Every write to tournaments. `progress.changing` holds the lock for nearly all of them."""

from .access import Consequences, erase_name, find_entry, find_pairing, find_tournament
from .entries import add_entry, check_in, enter, exempt, invite, place_seeds, remove_entry
from .field_repairs import (
    add_latecomer,
    disqualify,
    leave_for_good,
    reinstate,
    substitute,
    withdraw,
)
from .match_repairs import (
    add_time,
    announce,
    call,
    move,
    pause_all,
    pause_match,
    penalise,
    play_now,
    put_off,
    resume_all,
    resume_match,
    start_round,
    swap,
)
from .play_offs import record_play_off
from .progress import advance
from .reports import dispute, submit_result
from .results import advance_instead, correct, forfeit, void
from .setup import cancel, create_tournament, edit_tournament, start

__all__ = [
    "Consequences",
    "add_entry",
    "add_latecomer",
    "add_time",
    "advance",
    "advance_instead",
    "announce",
    "call",
    "cancel",
    "check_in",
    "correct",
    "create_tournament",
    "dispute",
    "disqualify",
    "edit_tournament",
    "enter",
    "erase_name",
    "exempt",
    "find_entry",
    "find_pairing",
    "find_tournament",
    "forfeit",
    "invite",
    "leave_for_good",
    "move",
    "pause_all",
    "pause_match",
    "penalise",
    "place_seeds",
    "play_now",
    "put_off",
    "record_play_off",
    "reinstate",
    "remove_entry",
    "resume_all",
    "resume_match",
    "start",
    "start_round",
    "submit_result",
    "substitute",
    "swap",
    "void",
    "withdraw",
]
