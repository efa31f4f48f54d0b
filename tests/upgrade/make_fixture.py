"""Make `first_release/` again with that release's own code: `python -m tests.upgrade.make_fixture`.

It needs the git history and an engine, and is run only when `story.py` changes.
"""

import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "44e8b4a"
HERE = Path(__file__).resolve().parent
FIXTURE = HERE / "first_release"
KEYS = {"BGSITE_SECRET_KEY": "the fixture's secret", "BGSITE_DICE_KEY": "the fixture's dice"}


def make(code, data):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HERE.parents[1])
    subprocess.run(["tar", "-x"], input=archive, cwd=code, check=True)
    env = KEYS | {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(code),
        "BGSITE_DATA_DIR": str(data),
        "BGSITE_RATE_LIMITS": "off",
        "DJANGO_SETTINGS_MODULE": "tests.support.quick_settings",
    }
    for arguments in (
        ["-m", "bgsite", "demo", "--friendlies", "1", "--length", "1"],
        [HERE / "story.py", data / "answers.json"],
        ["-m", "bgsite", "backup", "--overwrite", FIXTURE / "backup.zip"],
    ):
        subprocess.run([sys.executable, *arguments], cwd=code, env=env, check=True)
    with closing(sqlite3.connect(data / "bgsite.sqlite3")) as database:
        dump = "\n".join(database.iterdump())
    (FIXTURE / "database.sql.xz").write_bytes(lzma.compress(dump.encode()))
    (FIXTURE / "answers.json.xz").write_bytes(lzma.compress((data / "answers.json").read_bytes()))


if __name__ == "__main__":
    with TemporaryDirectory() as code, TemporaryDirectory() as data:
        make(Path(code), Path(data))
