from .arranging import Availability, Effort, HandedInFile, Proposal, ThreadMessage
from .entries import Entry, Member
from .events import Tournament
from .play import Leg, Pairing
from .seasons import League, Race
from .teams import LineUp

__all__ = [
    "Availability",
    "Effort",
    "Entry",
    "HandedInFile",
    "League",
    "Leg",
    "LineUp",
    "Member",
    "Pairing",
    "Proposal",
    "Race",
    "ThreadMessage",
    "Tournament",
]
