from .matches import Game, Heartbeat, LogEntry, Match, Result, Seat, Transcript
from .pending import PendingResult
from .social import ChatLine, OpenChallenge, RollTally

__all__ = [
    "ChatLine",
    "Game",
    "Heartbeat",
    "LogEntry",
    "Match",
    "OpenChallenge",
    "PendingResult",
    "Result",
    "RollTally",
    "Seat",
    "Transcript",
]
