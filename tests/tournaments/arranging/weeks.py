"""Events over days: moving the time, and what their players do."""

from base64 import b64encode
from datetime import UTC, datetime, timedelta
from functools import cache

from django.utils import timezone

from games import services as games
from games.engine import Rules
from games.formats import write_mat
from games.models import Heartbeat
from tests.formats.matches import random_match
from tournaments.services import upkeep

# A Monday. London's clocks go forward on the second Sunday after it.
START = datetime(2031, 3, 17, 19, tzinfo=UTC)


def at(days=0, hours=0, minutes=0):
    return START + timedelta(days=days, hours=hours, minutes=minutes)


def written(moment):
    return moment.isoformat().replace("+00:00", "Z")


class Clock:
    def __init__(self, monkeypatch):
        self.now = START
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def to(self, *when):
        """Move on to `at(*when)`, with the site running all the while."""
        self.now = at(*when)
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": self.now})
        games.sweep()
        upkeep.pull_results()
        upkeep.run_schedule()
        upkeep.pull_results()


@cache
def played(seed=1, length=3):
    """The record of a match between Ann, on the left, and Bob."""
    return random_match(seed, Rules(length))[1]


def file_of(record):
    return b64encode(write_mat(record).encode()).decode()
