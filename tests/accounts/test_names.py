"""One name, however it is typed."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from accounts import services as accounts
from accounts.names import name_key
from clubs import services as clubs
from games import services as games
from games.engine import Rules
from games.models import Match

pytestmark = pytest.mark.both_setups


@pytest.fixture
def club(ann):
    return clubs.create_club(ann, name="Bar Point")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Pat O'Dell", "pat o’dell"),
        ("Pat O'Dell", " Pat\u00a0 O´Dell"),
        ("Zo\u00eb", "ZOE\u0308"),
        ("Işık Doğan", "IŞIK DOĞAN"),
        ("İbrahim", "ibrahim"),
        ("Anne-Marie", "Anne–Marie"),
        ("علی\u200cرضا", "عليرضا"),
    ],
)
def test_a_guest_is_known_again_in_another_spelling(club, one, other):
    assert clubs.guest_named(club, one) == clubs.guest_named(club, other)


def test_an_accent_can_tell_two_people_apart():
    assert name_key("Hùng") != name_key("Hưng")


def test_two_spellings_that_a_club_already_holds_each_find_their_own_guest(club):
    both = [clubs.add_guest(club, name).player for name in ("Pat O'Dell", "Pat O’Dell")]
    assert [clubs.guest_named(club, guest.name.upper()) for guest in both] == both


def test_a_guest_may_be_renamed_with_a_joiner():
    assert accounts.guest_name("Ann 👩\u200d🚀") == "Ann 👩\u200d🚀"


@pytest.mark.parametrize(("name", "typed"), [("Işık", "IŞIK"), ("İpek", "ipek")])
def test_an_account_signs_in_and_is_found_in_either_case(db, client, name, typed):
    player = accounts.sign_up(name, "a long password")
    assert client.login(username=name, password="a long password")
    assert accounts.find_player(typed) == player


def test_search_boxes_forgive_capitals_and_accents(client, ann):
    sought = accounts.sign_up("Örjan")
    ann.user.is_staff = True
    ann.user.save()
    client.force_login(ann.user)
    for words in ("örjan", "O\u0308RJAN", "orjan"):
        assert client.get("/players/", {"q": words}).url == sought.get_absolute_url()
        found = client.get(reverse("moderation:people"), {"q": words[:-1]}).context["page"].items
        assert list(found) == [sought.user]


def test_a_history_is_filtered_by_a_renamed_opponent_and_an_event_in_any_spelling(client, ann):
    guest = accounts.create_guest("Orjn")
    match = games.create_match(
        [ann, guest],
        Rules(1),
        rated=False,
        source=Match.Source.OVER_THE_BOARD,
        event_name="Åland’s Open",
    )
    games.record_result(match, ann, author=ann)
    guest.name = "Örjan O’Dell"
    guest.save(update_fields=["name"])

    def found(**wanted):
        return len(client.get("/players/ann/matches/", wanted).context["page"].items)

    assert found(opponent="örjan  o'dell") == found(event="åland's") == 1
    assert found(opponent="örjan") == found(event="Malmö") == 0
    assert found(since="2000-01-01") == 1
    Match.objects.update(date_known=False)
    assert found(since="2000-01-01") == 0


def test_names_from_match_files_get_their_new_keys_and_none_is_lost(ann):
    for name, mine in (("O'Dell", False), ("O’Dell", True), ("Işıl", False)):
        ann.file_names.create(key=name.casefold(), guest=accounts.create_guest(name), mine=mine)
    import_module("games.imports.migrations.0004_name_keys").renew_keys(apps, None)
    assert ann.file_names.get(key=name_key("O'Dell")).mine
    assert ann.file_names.get(key=name_key("IŞIL")).guest.name == "Işıl"
    assert ann.file_names.count() == 3
