"""Writes to tournaments, beside `rulings`. `progress.changing` holds the lock for nearly all."""

from .access import find_entry, find_pairing, find_tournament
from .entries import add_entry, check_in, enter, exempt, place_seeds, remove_entry
from .leaving import leave_for_good
from .progress import advance, play_now, start_round
from .reports import dispute, submit_result
from .setup import create_tournament, edit_tournament, start

__all__ = [
    "add_entry",
    "advance",
    "check_in",
    "create_tournament",
    "dispute",
    "edit_tournament",
    "enter",
    "exempt",
    "find_entry",
    "find_pairing",
    "find_tournament",
    "leave_for_good",
    "place_seeds",
    "play_now",
    "remove_entry",
    "start",
    "start_round",
    "submit_result",
]
