from .entries import Entry, Member
from .events import Tournament
from .play import Leg, Pairing
from .seasons import League, Race

__all__ = ["Entry", "League", "Leg", "Member", "Pairing", "Race", "Tournament"]
