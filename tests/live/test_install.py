"""The site installed outside the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.live.test_play import a_play
from tests.support.services import wait_for
from tests.support.site import ROOT

pytestmark = pytest.mark.embedded_only


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture
def bgsite(tmp_path):
    """The command, from a wheel that pip builds out of a git URL, in an environment of its own."""
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("git is not installed, or this is not a git checkout")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "-w", tmp_path, f"git+{ROOT.as_uri()}")
    environment = tmp_path / "env"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    python = environment / "bin" / "python"
    run(*pip, "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl"))
    # The dependencies are borrowed rather than downloaded again; the checkout stays out of reach.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return [python, environment / "bin" / "bgsite"]


def test_an_installed_wheel_serves_pages_files_and_a_bot(bgsite, new_site, tmp_path):
    def files():
        return {path for path in (tmp_path / "env").rglob("*") if "__pycache__" not in path.parts}

    installed = files()
    site = new_site(program=bgsite, cwd=tmp_path / "env")
    site.skips_migrating = False
    with site:
        player = site.person()
        state = player.challenge(player.get("bots/")["results"][0]["name"])
        page = player.pages.get(f"/matches/{state['id']}/").text
        linked = set(re.findall(r'"(/static/[^"]+)"', page))
        assert len(linked) > 5
        assert {player.pages.get(path).status_code for path in linked} == {200}

        player.act(state, "ready")
        state = wait_for(lambda: (now := player.state(state))["to_act"] == player.name and now, 90)
        if state["dice"]:
            player.act(state, "play", play=a_play(state))
        wait_for(lambda: (player.state(state)["last_play"] or {}).get("seat") == 1, 90)
    assert files() == installed
