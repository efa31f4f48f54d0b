"""Merging, exporting and erasing a player, across every app."""

import pytest
from django.apps import apps
from django.core import serializers

from accounts import registry
from accounts.models import Player
from activity.models import Fact, Notification
from clubs import services as clubs
from games import services as games
from games.engine import Rules
from moderation import services as moderation
from tests.support.playing import start_match
from tests.tournaments.outputs import inbox


def test_every_relation_of_a_player_is_declared_once():
    columns = Player._meta.get_fields(include_hidden=True)
    pointing = [(each.related_model, each.field.name) for each in columns if not each.concrete]
    declared = [(relation.model, relation.field) for relation in registry.relations()]
    assert sorted(declared, key=str) == sorted(pointing, key=str)


@pytest.fixture
def leaver(event, api_of, person, club, director, ann, bob):
    """Somebody of whom much has been written."""
    zed = person("Zebedee")
    clubs.join(club, zed)
    desk = event("knockout", [zed, ann, bob], mode="over_the_board")
    desk.beat(ann, bob)
    desk.rule([zed, ann], "result", api=api_of(zed), winner=zed.name)
    desk.rule([zed, ann], "result", api=api_of(ann), winner="ann")
    desk.beat(zed, ann)
    desk.rule([zed, ann], "correct", winner="ann", reason="zebedee misread the score.")
    desk.do("announcements", text="Thank you, Zebedee!")
    other = event("round_robin", [zed, ann, bob])
    other.entry(zed, "substitute", guest="Gil", reason="ZEBEDEE went home")
    games.challenge(zed, bob, Rules(1), rated=False)
    games.say(start_match(zed, ann).id, zed, "My number is 555 0100")
    moderation.complain(ann, zed, "Zebedee stalls", quote="I am Zebedee")
    old = Fact.objects.create(kind="sentence", data={"line": "Zebedee asks to join Elsewhere."})
    Notification.objects.create(player=bob, fact=old)
    return zed


def test_a_deleted_accounts_name_and_words_are_nowhere_in_the_database(leaver, ann, bob):
    assert "Zebedee" in " ".join(inbox(ann)) and "555 0100" in " ".join(inbox(ann))
    registry.delete_account(leaver)
    rows = [row for model in apps.get_models() for row in model._default_manager.all()]
    stored = serializers.serialize("json", rows).lower()
    assert "zebedee" not in stored and "555 0100" not in stored
    assert f"Former player {leaver.pk} asks to join Elsewhere." in inbox(bob)
    assert f"Club night: Thank you, Former player {leaver.pk}!" in inbox(ann)
    assert leaver.complaints.get().text == f"Former player {leaver.pk} stalls"


def test_erasing_a_name_spares_longer_names_and_other_clubs(event, person, ann):
    will, desk = person("will"), event("knockout", [ann, person("anna")])
    desk.rule([ann], "forfeit", player="ann", reason="Ann went home. Anna will play on.")
    for player in (ann, will):
        registry.delete_account(player)
    former = f"Former player {ann.pk}"
    assert desk.log[0] == (
        f"{former} forfeited against anna.",
        f"{former} went home. Anna will play on.",
    )


def test_a_substitute_leaves_the_first_players_time_in_the_entry_on_record(event, ann, bob, cyd):
    desk = event("round_robin", [ann, bob, "Gil"])
    desk.beat(bob, "Gil")
    entry = desk.entry(bob, "substitute", player="cyd")
    first, second = desk.model.members.filter(entry=entry["id"])
    assert (first.player, second.player, first.until, second.until) == (
        bob,
        cyd,
        second.since,
        None,
    )


def test_two_opponents_of_one_name_are_kept_apart_in_a_history(client_of, ann, bob):
    for owner, wins in ((ann, 2), (bob, 1)):
        home = clubs.create_club(owner, f"Club of {owner}")
        guest = clubs.add_guest(home, "Pat Lee").player
        for __ in range(wins):
            match = games.create_match(
                [ann, guest], Rules(1), rated=False, club=home, source="over_the_board"
            )
            games.record_result(match, ann)
    client = client_of(None)
    rivals = client.get("/players/ann/").context["records"].rivals
    assert [(row.club, row.won) for row in rivals] == [("Club of ann", 2), ("Club of bob", 1)]
    both = client.get("/players/ann/matches/", {"opponent": "pat lee"}).text
    assert "Several opponents have that name" in both
    one = client.get("/players/ann/matches/", {"opponent": "Pat Lee", "against": guest.pk})
    assert one.context["record"]["won"] == 1
