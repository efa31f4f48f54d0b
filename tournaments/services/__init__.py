"""Writes to tournaments, beside `rulings`. `progress.changing` holds the lock for nearly all."""

from .access import find_entry, find_pairing, find_tournament
from .arenas import enter
from .arranging.files import hand_in
from .arranging.times import agree, play_now, propose
from .entries import add_entry, check_in, exempt, place_seeds, remove_entry
from .leaving import leave_for_good
from .progress import advance, start_round
from .reports import dispute, submit_result
from .setup import create_tournament, edit_tournament, start

__all__ = [
    "add_entry",
    "advance",
    "agree",
    "check_in",
    "create_tournament",
    "dispute",
    "edit_tournament",
    "enter",
    "exempt",
    "find_entry",
    "find_pairing",
    "find_tournament",
    "hand_in",
    "leave_for_good",
    "place_seeds",
    "play_now",
    "propose",
    "remove_entry",
    "start",
    "start_round",
    "submit_result",
]
