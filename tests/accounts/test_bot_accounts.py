import pytest
from django.core.management import CommandError, call_command

from accounts import services as accounts
from games import services as games
from games.engine import Rules

BADGE = '<span class="badge">bot</span>'


def test_an_account_is_marked_and_unmarked_on_the_token_page(ann, bob, client_of):
    match = games.challenge(bob, ann, Rules(1), rated=True)
    client_of(ann).post("/settings/bot/")
    assert BADGE in client_of(bob).get(match.get_absolute_url()).text
    client_of(ann).post("/settings/bot/", {"undo": ""})
    assert BADGE not in client_of(bob).get(match.get_absolute_url()).text


def test_the_site_is_not_ready_for_a_marked_account_as_it_is_for_its_own_bots(ann, bob):
    accounts.mark_as_bot(ann)
    assert games.challenge(bob, ann, Rules(1), rated=True).state.ready == (False, False)


def test_the_token_command_marks_an_account(transactional_db, capsys, client):
    call_command("token", "robby", "--create", "--bot")
    headers = {"Authorization": f"Bearer {capsys.readouterr().out.strip()}"}
    assert client.get("/api/v1/me/", headers=headers).json()["name"] == "robby"
    assert accounts.require_player("robby").automated
    with pytest.raises(CommandError, match="has no account"):
        call_command("token", "BeginnerBot", "--bot")
