"""Databases that are made once and then copied, since that takes several seconds.

SQLite's comes of the migrations. PostgreSQL's is made as a new site's is, straight from the models:
there it is tests/upgrade that runs every migration.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import psycopg
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / ".pytest_cache" / "migrated"
TEMPLATE = "migrated"


def copy_to_file(path):
    shutil.copy(_sqlite_template(), path)


def copy_to_postgres(server_url, name, template=TEMPLATE):
    """Make the database `name`, in place of any that is there."""
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as server:
        server.execute("SELECT pg_advisory_lock(1)")
        if not server.execute("SELECT FROM pg_database WHERE datname = %s", [template]).rowcount:
            server.execute("CREATE DATABASE migrating")
            with tempfile.TemporaryDirectory() as folder:
                _run(["shell", "--command", "pass"], folder, f"{server_url}/migrating")
            server.execute(f"ALTER DATABASE migrating RENAME TO {TEMPLATE}")
        server.execute(f"DROP DATABASE IF EXISTS {name}")
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")


def is_empty(database_url):
    with psycopg.connect(database_url) as database:
        return not database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount


@cache
def _sqlite_template():
    """Kept between runs, until a migration, a pinned library or the list of bots changes."""
    patterns = ("*/migrations/*.py", "*/*/migrations/*.py", "constraints.txt", "bots/levels.py")
    sources = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    template = KEPT / f"{digest.hexdigest()[:16]}.sqlite3"
    KEPT.mkdir(parents=True, exist_ok=True)
    with FileLock(KEPT / "lock"):
        if not template.exists():
            with tempfile.TemporaryDirectory(dir=KEPT) as folder:
                _run(["migrate", "--skip-checks"], folder)
                Path(folder, "bgsite.sqlite3").rename(template)
    return template


def _run(arguments, folder, database_url=""):
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "bgsite.settings",
        "BGSITE_DATA_DIR": folder,
        "DATABASE_URL": database_url,
        "REDIS_URL": "",
    }
    command = [sys.executable, "-m", "bgsite", *arguments, "--verbosity", "0"]
    subprocess.run(command, env=env, cwd=ROOT, check=True)


if __name__ == "__main__":
    _sqlite_template()
