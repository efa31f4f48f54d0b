from .matches import Game, Heartbeat, LogEntry, Match, Result, Seat, Transcript
from .social import ChatLine, OpenChallenge, RollTally

__all__ = [
    "ChatLine",
    "Game",
    "Heartbeat",
    "LogEntry",
    "Match",
    "OpenChallenge",
    "Result",
    "RollTally",
    "Seat",
    "Transcript",
]
