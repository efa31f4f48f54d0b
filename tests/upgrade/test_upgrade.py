"""A site that the first release's code made, in `story.py`, is upgraded or restored today."""

import lzma
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime

import httpx
import pytest

from tests.live.test_backup import tables
from tests.live.test_play import a_play
from tests.live.test_serve import assert_one_line
from tests.support import migrated
from tests.support.services import wait_for
from tests.support.site import PASSWORD, ROOT, Site
from tests.support.tables import described
from tests.upgrade.answers import OLD, ask_again
from tests.upgrade.corrections import CORRECTIONS
from tests.upgrade.make_fixture import FIXTURE, KEYS

BACKUP = FIXTURE / "backup.zip"
# Eve is away from her live match, so after a while a reminder takes the place of the challenge.
REMINDER = r"eve: me/notifications/ .*(dan challenges you.* -> None|None -> .*match.your_turn.*)"
LOAD = f"""
from bgsite.backups import opened, restoring
with opened({str(BACKUP)!r}) as backup:
    restoring.load(backup)
"""


@pytest.fixture(scope="module")
def old_postgres(tmp_path_factory):
    """The name of a database to copy, if the tests are on PostgreSQL."""
    site = Site(tmp_path_factory.mktemp("old"), env=KEYS)
    if site.own_postgres:
        python = [sys.executable, "-c", f"import django; django.setup(){LOAD}"]
        subprocess.run(python, env=site.env, cwd=site.cwd, check=True)
        return site.own_postgres.rpartition("/")[2]


@pytest.fixture
def old_site(new_site, old_postgres):
    """Stopped for an hour, with the first release's tables."""
    age = time.time() - datetime.fromisoformat(OLD["at"]).timestamp()
    settings = {"DJANGO_SETTINGS_MODULE": "tests.upgrade.settings", "FIXTURE_AGE": str(age - 3600)}
    site = new_site(env=KEYS | settings)
    site.data = site.folder / "data"
    site.data.mkdir()
    if old_postgres:
        migrated.copy_to_postgres(*site.own_postgres.rsplit("/", 1), template=old_postgres)
    else:
        with closing(sqlite3.connect(site.data / "bgsite.sqlite3")) as database:
            dump = lzma.decompress((FIXTURE / "database.sql.xz").read_bytes())
            database.executescript(dump.decode())
    return site


class Visitors:
    """The story's people, with the tokens that the first release gave them."""

    def __init__(self, site):
        self.client = httpx.Client(base_url=site.url, trust_env=False, timeout=60)

    def __call__(self, name, path, **body):
        """The answer, or the status of a refusal to GET."""
        headers = {"Authorization": f"Bearer {OLD['tokens'][name]}"}
        method = "POST" if body else "GET"
        response = self.client.request(
            method, f"/api/v1/{path}", headers=headers, json=body or None
        )
        assert response.is_success or not body, response.text
        if response.status_code not in (200, 201):
            return response.status_code
        return response.json() if "json" in response.headers["Content-Type"] else response.text

    def submit(self, path, **fields):
        self.client.get(path)
        fields["csrfmiddlewaretoken"] = self.client.cookies["csrftoken"]
        assert self.client.post(path, data=fields).status_code == 302

    def sign_in(self, name):
        self.client.cookies.clear()
        self.submit("/signin/", username=name, password=PASSWORD)

    def event(self, name):
        [id] = (t["id"] for t in self("dora", "tournaments/")["results"] if t["name"] == name)
        return self("dora", f"tournaments/{id}/")


def test_an_upgrade_keeps_everything_and_play_goes_on(old_site):
    with old_site as site:
        ask = Visitors(site)
        assert_answers_are_kept(ask)
        assert_moved_rows_still_count(ask)
        assert_the_match_goes_on(ask)
        assert_events_go_on(ask)
        ask.sign_in("Leaver")
        ask.submit("/settings/delete/", password=PASSWORD)
    assert_data_is_sound(site)

    site.command("backup", site.folder / "new.zip").check_returncode()
    rows = tables(site.folder / "new.zip")
    assert not [row for table in rows.values() for row in table if re.search("Leaver|Gordon", row)]

    [copy] = site.data.glob("before-upgrade-*")
    if site.env.get("DATABASE_URL"):
        assert tables(copy) == tables(BACKUP)
    else:
        with closing(sqlite3.connect(copy)) as old:
            assert old.execute("SELECT count(*) FROM accounts_block").fetchone() == (1,)


def test_an_old_backup_is_restored_over_the_old_releases_tables(old_site, new_site):
    assert_one_line(old_site.command("check_data"), "from an earlier release")
    restored = old_site.command("restore", BACKUP, "--overwrite")
    assert restored.returncode == 0, restored.stderr
    [saved] = old_site.data.glob("before-restore-*")
    assert tables(saved) == tables(BACKUP)
    with old_site as site:
        ask = Visitors(site)
        assert_answers_are_kept(ask)
        assert_the_match_goes_on(ask)
    assert_data_is_sound(site)
    if site.own_postgres:  # Restoring ran every migration. test_first_tables.py has SQLite's.
        new = new_site()
        new.copy_migrated_database()
        assert described(site, count_rows=False) == described(new, count_rows=False)


def test_each_correction_is_in_the_changelog():
    changelog = " ".join((ROOT / "CHANGELOG.md").read_text().split())
    assert [words for words in CORRECTIONS if words not in changelog] == []


def assert_answers_are_kept(ask):
    # Beat corrects the ratings last, but on a busy machine the events may take longer.
    wait_for(lambda: ask("fay", "me/")["experience"] == 0)
    assert any(not surprises(ask) for __ in range(3)), "\n".join(surprises(ask))
    page = ask.client.get(f"/tournaments/{ask.event('Nobody Came')['id']}/")
    assert "No match was played" in page.text


def surprises(ask):
    changes = sorted(ask_again(ask))
    patterns = [pattern for listed in CORRECTIONS.values() for pattern in listed]
    allowed = [*patterns, REMINDER]
    unlisted = [line for line in changes if not any(re.fullmatch(p, line) for p in allowed)]
    unseen = [p for p in patterns if not any(re.fullmatch(p, line) for line in changes)]
    return unlisted + [f"Not corrected: {pattern}" for pattern in unseen]


def assert_moved_rows_still_count(ask):
    with pytest.raises(AssertionError, match="You cannot play gus"):
        ask("hal", "matches/", opponent="gus", length=1, rated=False)
    assert ask("stranger", "clubs/riverside/members/", player="stranger")["member"]
    assert not ask("stranger", "clubs/back-room/members/", player="stranger")["member"]

    ask.sign_in("dora")
    found = ask.client.get("/clubs/riverside/members/?q=pat+o'dell").text
    assert "Pat O&#x27;Dell" in found and "Pat O’Dell" in found
    assert "He and Leaver stall." in ask.client.get("/manage/reports/").text
    [claim] = ask("dora", "clubs/riverside/claims/")["results"]
    ask("dora", f"claims/{claim['id']}/grant/", confirm=True)
    assert ask("dora", "clubs/riverside/claims/")["results"] == []


def assert_the_match_goes_on(ask):
    match = ask("dan", f"matches/{OLD['live']}/")
    for __ in range(4):
        action = {"action": "play", "play": a_play(match)} if match["dice"] else {"action": "roll"}
        path = f"matches/{match['id']}/actions/"
        match = ask(match["to_act"], path, decision=match["decision"], **action)
    match = ask("eve", path, action="resign")
    assert (match["winner"], match["ending"]) == ("dan", "resigned")


def assert_events_go_on(ask):
    for name in ("Consolation", "Round Robin", "Groups", "Substitutes"):
        while ready := [p for p in ask.event(name)["pairings"] if p["status"] == "ready"]:
            for pairing in ready:
                ask("dora", f"pairings/{pairing['id']}/result/", winner=pairing["players"][1])
        assert ask.event(name)["status"] == "finished"


def assert_data_is_sound(site):
    checked = site.command("check_data")
    assert checked.returncode == 0, checked.stdout + checked.stderr
