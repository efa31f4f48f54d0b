"""Every write to reports and practice, and every question to the engine on somebody's behalf."""

from .fair_play import engine_barred_by, require_fair_play
from .positions import analyse_position
from .practice import Problem, Solution, answer_problem, find_problem, next_problem
from .queue import queue_finished_matches, queue_report, request_report
from .reviewing import review_next_game
from .tutor import ask_tutor

__all__ = [
    "Problem",
    "Solution",
    "analyse_position",
    "answer_problem",
    "ask_tutor",
    "engine_barred_by",
    "find_problem",
    "next_problem",
    "queue_finished_matches",
    "queue_report",
    "request_report",
    "require_fair_play",
    "review_next_game",
]
