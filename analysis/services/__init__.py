"""Every write to reports and studies, and every question to the engine on somebody's behalf."""

from .answers import Solution, judge_answer
from .early_reviews import drop_spent_reviews, review_game_early
from .evaluations import (
    EVALUATION_LIMITS,
    advance_next_evaluation,
    cancel_evaluation,
    evaluations_of,
    find_evaluation,
    request_evaluation,
    waiting_evaluations,
)
from .fair_play import engine_barred_by, require_engine, require_fair_play
from .positions import analyse_position, read_position
from .practice import Problem, answer_problem, find_problem, mistakes_of, next_problem
from .queue import queue_finished_matches, queue_report, request_report
from .reviewing import review_next_game
from .summaries import summarise_old_report
from .tutor import ask_tutor

__all__ = [
    "EVALUATION_LIMITS",
    "Problem",
    "Solution",
    "advance_next_evaluation",
    "analyse_position",
    "answer_problem",
    "ask_tutor",
    "cancel_evaluation",
    "drop_spent_reviews",
    "engine_barred_by",
    "evaluations_of",
    "find_evaluation",
    "find_problem",
    "judge_answer",
    "mistakes_of",
    "next_problem",
    "queue_finished_matches",
    "queue_report",
    "read_position",
    "request_evaluation",
    "request_report",
    "require_engine",
    "require_fair_play",
    "review_game_early",
    "review_next_game",
    "summarise_old_report",
    "waiting_evaluations",
]
