from .events import Entry, LogLine, Tournament
from .play import Leg, Pairing
from .seasons import Claim, League, Race

__all__ = ["Claim", "Entry", "League", "Leg", "LogLine", "Pairing", "Race", "Tournament"]
