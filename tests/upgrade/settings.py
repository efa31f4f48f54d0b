"""The site on the day when the fixture was made, so that none of its deadlines ever passes."""

import os
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from tests.support.quick_settings import *  # noqa: F403


def now():
    return datetime.now(UTC) - timedelta(seconds=float(os.environ["FIXTURE_AGE"]))


timezone.now = now
