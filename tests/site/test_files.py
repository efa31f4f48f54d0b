"""Files are written whole or not at all."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from bgsite import backups
from common.files import remove_abandoned, written_whole
from tests.support.site import ROOT

HALF_WRITTEN = """
import sys, pathlib, common.files
with common.files.written_whole(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    print(flush=True)
    input()
"""


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "key").write_text("old")
    with pytest.raises(ZeroDivisionError), written_whole(tmp_path / "key") as draft:
        draft.write_text("half")
        raise ZeroDivisionError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_what_a_killed_process_left_is_removed_but_not_while_it_lives(tmp_path):
    command = [sys.executable, "-c", HALF_WRITTEN, tmp_path / "copy"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as writer:
        writer.stdout.readline()
        remove_abandoned(tmp_path)
        assert [path.read_text() for path in tmp_path.glob("*/draft")] == ["half"]
        writer.kill()
        writer.wait()
    remove_abandoned(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_is_closed_before_it_is_renamed_as_windows_insists(db, tmp_path, monkeypatch):
    rename, was_open = Path.replace, []

    def watched(draft, path):
        was_open.append(str(draft) in {file.path for file in psutil.Process().open_files()})
        rename(draft, path)

    monkeypatch.setattr(Path, "replace", watched)
    backups.write_backup(tmp_path / "site.zip")
    assert was_open == [False]
    assert (tmp_path / "site.zip").stat().st_mode & 0o777 == 0o600
