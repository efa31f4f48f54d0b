import json
from datetime import timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import services as accounts
from accounts.models import HeldName, User
from clubs import services as clubs
from games import services as games
from games.exports import match_file
from games.formats import read_match
from games.imports.services import accept_upload, read_waiting_files
from games.models import Match
from ratings.services import pull_results
from tests.support.playing import play_out, reloaded, start_match, win
from tests.support.site import PASSWORD
from tournaments import services as tournaments


def delete(client, password=PASSWORD):
    return client.post("/settings/delete/", {"password": password})


def test_the_download_holds_the_account_and_its_matches_and_nobody_elses_words(ann, bob, client_of):
    match = play_out(start_match(ann, bob))
    games.say(match.id, ann, "Good match")
    games.say(match.id, bob, "Thank you")
    pull_results()
    archive = ZipFile(BytesIO(b"".join(client_of(ann).get("/settings/data.zip").streaming_content)))
    account = json.loads(archive.read("account.json"))
    assert (account["name"], [line["text"] for line in account["chat"]]) == ("ann", ["Good match"])
    assert len(account["wins"] + account["losses"]) == len(account["rating_changes"]) == 1
    [name] = (name for name in archive.namelist() if name.endswith(".mat"))
    assert read_match(archive.read(name)).players == ("ann", "bob")


def test_deleting_an_account_leaves_opponents_histories_whole(person, bob, cyd, client_of):
    leaver = person("quentin")
    lost = win(leaver, bob, 5)
    games.say(lost.id, leaver, "Bad luck")
    text = match_file(play_out(start_match(bob, cyd)), "mat")[1].replace("bob", "quentin")
    accept_upload(leaver, [("mine.mat", BytesIO(text.encode()))])
    read_waiting_files()
    assert leaver.imports.count() == 1
    in_play = start_match(leaver, cyd)
    club = clubs.create_club(bob, "The Bar Point")
    cup = tournaments.create_tournament(bob, club, name="Cup")
    for player in (leaver, bob):
        tournaments.enter(player, cup)
    tournaments.start(bob, cup)

    assert "not your password" in delete(client_of(leaver), "wrong").text
    assert delete(client_of(leaver)).status_code == 302

    pull_results()
    cup.refresh_from_db()
    assert (cup.entries.get(place=1).player, reloaded(in_play).result.winner) == (bob, cyd)
    assert not Match.objects.filter(source="imported").exists() and not lost.chat.exists()
    for path in (
        "/players/bob/",
        "/players/",
        lost.get_absolute_url(),
        cup.get_absolute_url(),
        f"{cup.get_absolute_url()}log/",
    ):
        page = client_of(cyd).get(path)
        assert page.status_code == 200 and "quentin" not in page.text
    history = client_of(None).get("/players/bob/").text
    assert lost.id in history and "Former player" in history
    assert client_of(None).get("/players/quentin/").status_code == 404
    call_command("check_data", stdout=StringIO())


def test_a_deleted_accounts_name_is_free_only_after_ninety_days(ann, client_of, monkeypatch):
    def signs_up(name, days):
        monkeypatch.setattr(timezone, "now", lambda: deleted_at + timedelta(days=days))
        form = {"username": name, "password": PASSWORD}
        return client_of(None).post("/signup/", form).status_code == 302

    delete(client_of(ann))
    deleted_at = timezone.now()
    accounts.forget_held_names()
    assert not any(signs_up(name, 89) for name in ("ann", "ANN", "ánn"))
    assert signs_up("ann", 90)
    accounts.forget_held_names()
    assert not HeldName.objects.exists()


@pytest.mark.parametrize("duty", ["only administrator", "Hand The Bar Point"])
def test_nobody_leaves_a_site_or_a_club_without_a_head(ann, bob, client_of, duty):
    if "administrator" in duty:
        accounts.make_first_administrator(ann.user)
    else:
        clubs.join(clubs.create_club(ann, "The Bar Point"), bob)
    assert duty in delete(client_of(ann)).text
    assert User.objects.count() == 2


def test_the_download_gives_no_date_for_a_match_that_has_none(ann, bob, client_of):
    win(ann, bob)
    Match.objects.filter(pk=win(bob, ann).pk).update(date_known=False)
    archive = ZipFile(BytesIO(b"".join(client_of(ann).get("/settings/data.zip").streaming_content)))
    account = json.loads(archive.read("account.json"))
    assert account["wins"][0]["played_at"] and account["losses"][0]["played_at"] is None
