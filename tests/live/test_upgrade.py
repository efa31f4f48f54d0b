"""What the first release stored, met by today's commands."""

import json
import subprocess
import sys
import zipfile
from contextlib import closing
from sqlite3 import connect

from tests.live.first_release import GUESTS, MIGRATIONS
from tests.live.test_backup import tables
from tests.live.test_serve import assert_one_line

NO_ENGINE = {"BGSITE_ENGINE": "none"}


def assert_private_club_is_closed(site):
    with site:
        stranger = site.person()
        seen = [stranger.api.get(f"matches/{id}/").status_code for id in ("public", "private")]
        assert seen == [200, 404]
        assert stranger.post("clubs/public/members/", player=stranger.name)["member"]
        assert not stranger.post("clubs/private/members/", player=stranger.name)["member"]


def test_commands_that_read_make_no_site(new_site):
    site = new_site()
    backup = site.folder / "site.zip"
    for command in (["backup", backup], ["check_data"], ["dumpdata"]):
        assert_one_line(site.command(*command), "no site to read")
    assert not list(site.folder.iterdir())

    site.command("showmigrations").check_returncode()
    assert_one_line(site.command("backup", backup), "holds no site")
    assert not backup.exists()


def test_an_old_site_is_backed_up_as_it_is_and_copied_before_it_is_upgraded(new_site):
    site = new_site(env=NO_ENGINE)
    data, backup = site.folder / "data", site.folder / "old.zip"
    fill = [sys.executable, "-m", "tests.live.first_release"]
    subprocess.run(fill, env=site.env, cwd=site.cwd, check=True)

    site.command("backup", backup).check_returncode()
    with zipfile.ZipFile(backup) as archive:
        assert dict(json.loads(archive.read("manifest.json"))["migrations"]) == MIGRATIONS
    assert_one_line(site.command("check_data"), "from an earlier release")

    assert_private_club_is_closed(site)
    [copy] = data.glob("before-upgrade-*")
    if site.env.get("DATABASE_URL"):
        assert tables(copy) == tables(backup)
    else:
        with closing(connect(copy)) as old:
            assert old.execute("SELECT DISTINCT joining FROM clubs_club").fetchall() == [("open",)]
    links = json.loads(site.command("dumpdata", "clubs.Club").stdout)
    assert len({club["fields"]["invitation"] for club in links}) == 2
    players = [p["fields"] for p in json.loads(site.command("dumpdata", "accounts.Player").stdout)]
    assert [p["name"] for p in players if p["search_key"] == "pat o'dell"] == GUESTS

    elsewhere = new_site(env=NO_ENGINE)
    elsewhere.command("restore", backup).check_returncode()
    assert_private_club_is_closed(elsewhere)
