"""A tournament's log, as its page and the API show it."""

from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from activity.models import Fact
from tournaments.rulings.announce import Announcement


@dataclass(frozen=True)
class LogLine:
    at: datetime
    kind: str
    author: Player | None
    text: str
    reason: str
    announcement: bool

    @classmethod
    def of(cls, fact: Fact) -> "LogLine":
        announcement = fact.kind == Announcement.kind
        reason = "" if announcement else fact.text
        return cls(fact.at, fact.kind, fact.actor, str(fact), reason, announcement)
