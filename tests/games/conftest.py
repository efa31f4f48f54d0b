from datetime import timedelta

import pytest
from django.utils import timezone

from games import services


@pytest.fixture
def time(monkeypatch, db):
    """A clock that moves when told to, with the site either up or down."""

    class Time:
        now = timezone.now()

        def down_for(self, seconds):
            self.now += timedelta(seconds=seconds)

        def up_for(self, seconds):
            for __ in range(seconds):
                self.down_for(1)
                services.record_heartbeat()

    clock = Time()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
