from .matches import Game, LogEntry, Match, Result, Seat, Transcript
from .pending import PendingResult
from .social import ChatLine, OpenChallenge, RollTally
from .uptime import Heartbeat, Outage

__all__ = [
    "ChatLine",
    "Game",
    "Heartbeat",
    "LogEntry",
    "Match",
    "OpenChallenge",
    "Outage",
    "PendingResult",
    "Result",
    "RollTally",
    "Seat",
    "Transcript",
]
