"""The site's settings, kept away from the data and services of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL") or (
        name.startswith("BGSITE_") and not name.startswith("BGSITE_TEST_")
    ):
        del os.environ[name]
os.environ["BGSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="bgsite-tests-")
os.environ["BGSITE_RATE_LIMITS"] = "off"
# Playwright keeps an event loop running on the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
if postgres := os.environ.get("BGSITE_TEST_POSTGRES"):
    os.environ["DATABASE_URL"] = f"{postgres}/bgsite"
atexit.register(shutil.rmtree, os.environ["BGSITE_DATA_DIR"], ignore_errors=True)

from bgsite.settings import *  # noqa: E402, F403
from bgsite.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
if postgres:
    DATABASES["default"]["TEST"] = {"NAME": "tests"}
else:
    # In a file, so that threads race for it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
