"""Backing up a SQLite site in use, and restoring it into the database that the tests are on."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from games.engine.dice_check import check_record
from tests.live.test_play import a_play, started
from tests.live.test_serve import assert_one_line
from tests.support.receivers import Receiver
from tests.support.services import wait_for
from tests.support.site import Site


def take_turn(state, people):
    person = people[state["to_act"]]
    return (
        person.act(state, "play", play=a_play(state))
        if state["dice"]
        else person.act(state, "roll")
    )


def tables(path):
    with zipfile.ZipFile(path) as archive:
        names = (name for name in archive.namelist() if name.startswith("tables/"))
        return {name: sorted(map(canonical, archive.read(name).splitlines())) for name in names}


def canonical(line):
    return json.dumps(json.loads(line), sort_keys=True)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A backup that was made during play, and what the site then held."""
    env = {"DATABASE_URL": "", "REDIS_URL": "", "BGSITE_ENGINE": "none"}
    env["BGSITE_OUTGOING_ALLOW"] = "127.0.0.1"
    with Site(tmp_path_factory.mktemp("original"), env=env) as site, Receiver() as receiver:
        north, south = site.person(), site.person()
        north.post("clubs/", name="Club")
        south.post("clubs/club/members/", player=south.name)
        north.post("clubs/club/webhooks/", url=receiver.url)
        north.post("clubs/club/news/", title="News", text="Text", to_webhooks=True)
        north.post(f"players/{south.name}/messages/", text="Hello")
        over, __, __ = started(north, south, length=5)
        south.act(over, "resign")
        wait_for(lambda: north.get("me/")["experience"])
        state, __, __ = started(north, south, length=25)
        path = site.folder / "site.zip"
        with ThreadPoolExecutor() as pool:
            backing_up = pool.submit(site.command, "backup", path)
            while not backing_up.done():
                state = take_turn(state, {north.name: north, south.name: south})
        assert backing_up.result().returncode == 0, backing_up.result().stderr
        return path, north, north.get(f"matches/{state['id']}/dice/")


def test_a_restored_site_has_every_row_and_goes_on(original, new_site):
    path, north, dice = original
    site = new_site(env={"BGSITE_ENGINE": "none"})
    restored = site.command("restore", path)
    assert restored.returncode == 0, restored.stderr
    assert site.command("backup", site.folder / "again.zip").returncode == 0
    assert tables(site.folder / "again.zip") == tables(path)
    with site:
        north.api.base_url = f"{site.url}/api/v1/"
        assert north.get("me/")["rating"] == pytest.approx(1522.360680)
        [webhook] = north.get("clubs/club/webhooks/")["results"]
        [sent] = north.get(f"clubs/club/webhooks/{webhook['id']}/deliveries/")["results"]
        assert (sent["text"], sent["state"]) == ("Club: News", "delivered")
        signed_in = httpx.get(f"{site.url}/settings/", cookies=north.pages.cookies, trust_env=False)
        assert signed_in.status_code == 200
        north.act({"id": dice["match"], "decision": 0}, "resign")
        assert check_record(north.get(f"matches/{dice['match']}/dice/"), dice["commitment"])
        newcomer = site.person()
        assert_one_line(site.command("restore", path, "--overwrite"), "already serving")

    assert_one_line(site.command("restore", path), "add --overwrite")
    assert site.command("restore", path, "--overwrite").returncode == 0
    [kept] = (site.folder / "data").glob("before-restore-*.zip")
    assert newcomer.name in str(tables(kept))
    assert_one_line(site.command("token", newcomer.name), "no player")


def test_commands_that_read_make_no_site(new_site):
    site = new_site()
    backup = site.folder / "site.zip"
    for command in (["backup", backup], ["check_data"], ["dumpdata"]):
        assert_one_line(site.command(*command), "no site to read")
    assert not list(site.folder.iterdir())

    site.command("showmigrations").check_returncode()
    assert_one_line(site.command("backup", backup), "holds no site")
    assert not backup.exists()
