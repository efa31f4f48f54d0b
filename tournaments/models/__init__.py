from .arranging import Availability, Effort, HandedInFile, Proposal, ThreadMessage
from .entries import Entry, Member
from .events import Tournament
from .opens import CallingLock, Open, Session
from .play import Leg, Pairing
from .prizes import Payment, Purse
from .seasons import League, Race
from .teams import LineUp

__all__ = [
    "Availability",
    "CallingLock",
    "Effort",
    "Entry",
    "HandedInFile",
    "League",
    "Leg",
    "LineUp",
    "Member",
    "Open",
    "Pairing",
    "Payment",
    "Proposal",
    "Purse",
    "Race",
    "Session",
    "ThreadMessage",
    "Tournament",
]
