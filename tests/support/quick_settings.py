"""The site's settings, less the second of hashing that each test's sign-up would otherwise take."""

from bgsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
