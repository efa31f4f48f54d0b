"""Run the tests on PostgreSQL and Redis, started here: `python -m tests.scaled [options]`."""

import os
import subprocess
import sys

from tests.support.services import Missing, Postgres, Redis

if __name__ == "__main__":
    try:
        with Postgres() as postgres, Redis() as redis:
            servers = {"BGSITE_TEST_POSTGRES": postgres.url, "BGSITE_TEST_REDIS": redis.url}
            pytest = [sys.executable, "-m", "pytest", *sys.argv[1:]]
            sys.exit(subprocess.run(pytest, env=os.environ | servers).returncode)
    except Missing as missing:
        print(f"Skipped the tests on PostgreSQL and Redis: {missing}.")
        sys.exit(1 if os.environ.get("CI") else 0)
