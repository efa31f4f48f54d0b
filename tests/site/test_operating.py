import json
import logging
import zipfile
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts import services as accounts
from bgsite import backups
from common import keys
from common.errors import Invalid
from common.logs import Formatter
from games.models import Game, LogEntry, Match
from ratings import services as ratings
from ratings.models import Rating, RatingChange
from tests.support.playing import win
from tests.support.site import PASSWORD

pytestmark = pytest.mark.both_setups


@pytest.fixture
def backup(ann, bob, tmp_path):
    win(ann, bob)
    backups.write_backup(tmp_path / "site.zip")
    return tmp_path / "site.zip"


def refusal_of(path):
    with pytest.raises(Invalid) as refusal, backups.opened(path):
        pass
    return refusal.value.detail


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return path


def test_a_cut_or_corrupted_backup_is_refused(backup):
    whole = backup.read_bytes()
    with zipfile.ZipFile(backup) as archive:
        inside_the_log = archive.getinfo("tables/games_logentry.jsonl").header_offset + 100
    flipped = bytearray(whole)
    flipped[inside_the_log] ^= 0xFF
    for damaged in (whole[: len(whole) // 2], flipped, b"", b"hello"):
        backup.write_bytes(damaged)
        assert "is damaged" in refusal_of(backup)
    assert "No such file" in refusal_of(backup.with_name("missing.zip"))


def test_a_backup_replaces_no_file_unasked(backup):
    with pytest.raises(CommandError, match="add --overwrite"):
        call_command("backup", backup)


def test_a_backup_that_lacks_rows_is_refused(backup):
    path = rewritten(backup, lambda __, members: members.update({"tables/games_seat.jsonl": b""}))
    assert "rows of games_seat are missing" in refusal_of(path)


def test_a_backup_from_a_later_release_is_refused(backup):
    path = rewritten(backup, lambda manifest, __: manifest["migrations"].append(["games", "9999"]))
    assert "later release" in refusal_of(path)


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (lambda: LogEntry.objects.filter(sequence=2).delete(), "its log has gaps"),
        (
            lambda: LogEntry.objects.filter(sequence=4).update(
                action={"kind": "resign", "seat": 0}
            ),
            "another state",
        ),
        (lambda: Game.objects.update(points=2), "scoresheet differs"),
        (lambda: Match.objects.update(server_seed="0" * 64), "rolls do not follow"),
        (lambda: Rating.objects.filter(player__name="ann").update(value=1600), "ann has 1600.000"),
        (lambda: RatingChange.objects.update(change=1), "differ from a rebuild"),
    ],
)
def test_check_data_reports_each_kind_of_damage(ann, bob, damage, report):
    win(ann, bob)
    ratings.pull_results()
    out = StringIO()
    call_command("check_data", stdout=out)
    damage()
    with pytest.raises(CommandError, match="Disagreements found"):
        call_command("check_data", stdout=out)
    assert report in out.getvalue()


def test_the_log_leaves_secrets_out():
    line = "Error: /reset/Mg/abc-123456/ /setup/0123456789/ ?invitation=abcdefgh redis://:hunter22@host"
    shown = Formatter().format(logging.makeLogRecord({"msg": line}))
    assert shown.endswith("Error: /reset/Mg/…/ /setup/…/ ?invitation=… redis://:…@host")


def test_sign_up_by_invitation(ann, client_of):
    def signs_up(path, name):
        return (
            client_of(None).post(path, {"username": name, "password": PASSWORD}).status_code == 302
        )

    accounts.make_first_administrator(ann.user)
    client_of(ann).post("/manage/sign-up/", {"who": "invited"})
    first = accounts.invitation_path()
    assert (signs_up("/signup/", "one"), signs_up(first, "two")) == (False, True)
    client_of(ann).post("/manage/sign-up/", {"who": "invited"})
    assert not signs_up(first, "three")
    client_of(ann).post("/manage/sign-up/", {"who": "anybody"})
    assert signs_up("/signup/", "four")


def test_a_backup_is_refused_with_keys_that_are_not_the_sites(db, settings, tmp_path):
    keys.check()
    settings.DICE_KEY = "another"
    with pytest.raises(CommandError, match="BGSITE_DICE_KEY is not the key"):
        call_command("backup", tmp_path / "site.zip")


def test_a_database_from_a_later_release_is_not_backed_up_in_part(db, tmp_path):
    MigrationRecorder(connection).record_applied("games", "9999")
    with pytest.raises(CommandError, match="later release"):
        call_command("backup", tmp_path / "site.zip")


def test_nothing_is_migrated_without_a_copy(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "gone"
    with pytest.raises(ImproperlyConfigured, match="was not upgraded"):
        call_command("migrate", "sessions", "zero", verbosity=0)
