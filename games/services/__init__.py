"""Every write to matches. Other apps call these, and never save a match themselves."""

from .acting import act
from .challenges import (
    accept_open_challenge,
    challenge,
    open_challenge,
    rematch,
    withdraw_open_challenge,
)
from .chat import say
from .creating import create_match
from .deadlines import record_heartbeat, sweep
from .directing import (
    add_time,
    cancel_match,
    give_points,
    hold,
    record_result,
    release,
    set_rated,
    set_ready_by,
    void_result,
)
from .records import find_match, replay
from .transcripts import attach_transcript, detach_transcript

__all__ = [
    "accept_open_challenge",
    "act",
    "add_time",
    "attach_transcript",
    "cancel_match",
    "challenge",
    "create_match",
    "detach_transcript",
    "find_match",
    "give_points",
    "hold",
    "open_challenge",
    "record_heartbeat",
    "record_result",
    "release",
    "rematch",
    "replay",
    "say",
    "set_rated",
    "set_ready_by",
    "sweep",
    "void_result",
    "withdraw_open_challenge",
]
