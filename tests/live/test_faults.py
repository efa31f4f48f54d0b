"""A short form of `benchmarks/faults.py`, and a disk that fills up."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.live.test_play import a_play, started
from tests.support.faults import full_disk
from tests.support.site import ROOT


@pytest.mark.scaled_only
def test_a_tournament_survives_every_kind_of_fault():
    options = ["--players", "4", "--faults", "13", "--long-outage", "0"]
    command = [sys.executable, "-m", "benchmarks.faults"]
    ours = {name: value for name, value in os.environ.items() if not name.startswith("BGSITE_")}
    done = subprocess.run([*command, *options], cwd=ROOT, env=ours, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.embedded_only
@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs prlimit, to limit a process's files")
def test_a_full_disk_gives_an_error_and_does_no_damage(new_site):
    site = new_site()
    site.start()
    try:
        state, mover, __ = started(site.person(), site.person())
        body = {"action": "play", "decision": state["decision"], "play": a_play(state)}
        with mover.socket(state) as socket:
            socket.next()
            with full_disk(site.process.pid):
                assert site.health() == (503, "The database cannot be written to.")
                refused = mover.api.post(f"matches/{state['id']}/actions/", json=body)
                assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
                socket.send(**body)
                assert socket.next("error")["code"] == "unavailable"

            assert mover.state(state)["decision"] == state["decision"]
            assert (
                mover.post(f"matches/{state['id']}/actions/", **body)["last_play"]["text"]
                == body["play"]
            )
    finally:
        site.stop()
    assert site.command("check_data").returncode == 0
