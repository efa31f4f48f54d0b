"""Settings for a site whose time a test moves forward, by writing a number of seconds to a file."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.apps import AppConfig
from django.utils import timezone

from tests.support.quick_settings import *  # noqa: F403
from tests.support.quick_settings import INSTALLED_APPS

_AHEAD = Path(os.environ["BGSITE_TEST_SECONDS_AHEAD"])


def now():
    return datetime.now(UTC) + timedelta(seconds=float(_AHEAD.read_text()))


class MovingTime(AppConfig):
    name = "tests.support"

    def ready(self):
        from common.tasks import SCHEDULE
        from games.models import Outage
        from tournaments import tasks

        # A jump is time in which the site was running, and not an outage to be given back.
        Outage.SHORTEST = timedelta(days=365)
        SCHEDULE[tasks.run_schedule.name]["schedule"] = 0.5


timezone.now = now
INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.MovingTime"]
SESSION_COOKIE_AGE = 10**8
