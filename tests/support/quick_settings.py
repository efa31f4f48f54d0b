"""The site's settings, less the second of hashing that each test's sign-up would otherwise take."""

import os

from bgsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CLIENT_SILENCE_SECONDS = int(os.environ.get("BGSITE_TEST_CLIENT_SILENCE", 30))
